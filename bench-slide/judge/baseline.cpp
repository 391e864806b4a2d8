// Baselines for bench-slide: baseline stops|scanf < input. Both search breadth-first over the
// places where the car stops. The first is contest-grade.
// It trusts its input: a regular file with LF line ends.
#include <sys/stat.h>
#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

// The text is searched in place. Of its bytes only '.' has the ROAD bit,
// and two more of its bits say that no drive along that axis has started there.
const char ROAD = 0x20, UNTRIED[2] = {0x02, 0x04};

// What a student writes for the judge's parks. It answers case after case.
int with_scanf() {
  const int STRIDE = 64;
  static char park[52 * STRIDE];
  static int hits[52 * STRIDE], queue[50 * 50];
  for (int rows, cols; scanf("%d%d", &rows, &cols) == 2;) {
    int head = 0, tail = 0, answer = -1;
    for (int r = 1; r <= rows; r++) {
      scanf("%50s", park + r * STRIDE + 1);
      for (int at = r * STRIDE + 1; park[at]; at++)
        if (hits[at] = -1; park[at] == 'S') queue[tail++] = at, hits[at] = 0;
    }
    memset(park + (rows + 1) * STRIDE, 0, STRIDE);
    while (head < tail && answer < 0) {
      int from = queue[head++];
      for (int step : {1, -1, STRIDE, -STRIDE}) {
        int at = from;
        while (park[at + step] == '.' || park[at + step] == 'S') at += step;
        if (park[at + step] == 'E') answer = hits[from];
        if (park[at + step] == 'B' && hits[at] < 0) hits[at] = hits[from] + 1, queue[tail++] = at;
      }
    }
    answer < 0 ? puts("No") : printf("Yes\n%d\n", answer);
  }
  return 0;
}

int main(int, char** argv) {
  if (!strcmp(argv[1], "scanf")) return with_scanf();
  struct stat file;
  fstat(0, &file);
  long size = file.st_size;
  char* text = static_cast<char*>(calloc(3 * size + 2, 1)) + size;  // untouched zeros surround it
  for (long got = 0, n; (n = read(0, text + got, size - got)) > 0;) got += n;
  char* cell = strchr(text, '\n') + 1;
  memset(text, 0, cell - text);
  long stride = strchr(cell, '\n') - cell + 1;
  uint32_t start = strchr(cell, 'S') - cell;
  cell[start] = ROAD;

  std::vector<uint32_t> now[2] = {{start}, {start}}, next[2];
  for (long hits = 0; !now[0].empty() || !now[1].empty(); hits++) {
    for (int axis : {0, 1})
      for (uint32_t u : now[axis])
        for (long step : {axis ? stride : 1, axis ? -stride : -1}) {
          long v = u;
          while (cell[v + step] & ROAD) v += step;
          if (cell[v + step] == 'E') return !printf("Yes\n%ld\n", hits);
          if (v != u && cell[v + step] == 'B' && (cell[v] & UNTRIED[!axis])) {
            cell[v] ^= UNTRIED[!axis];
            next[!axis].push_back(v);
          }
        }
    for (int axis : {0, 1}) now[axis].swap(next[axis]), next[axis].clear();
  }
  puts("No");
}
