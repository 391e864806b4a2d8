// Contest-grade baselines for mouse-maze: baseline bfs|bidir|hadlock|scanf < input.
// They trust their input: a regular file, LF line ends, '.' for road.
#include <sys/stat.h>
#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

using Cells = std::vector<uint32_t>;
char* cell;  // the input text, searched in place; each newline is a wall
long stride;

long bfs(uint32_t start, uint32_t target) {
  Cells now{start}, next;
  cell[start] = 'a';
  for (long steps = 1; !now.empty(); steps++, now.swap(next), next.clear())
    for (uint32_t u : now)
      for (long v : {u + 1L, u - 1L, u + stride, u - stride})
        if (cell[v] == '.') {
          if (v == target) return steps;
          cell[v] = 'a';
          next.push_back(v);
        }
  return -1;
}

long bidir(uint32_t start, uint32_t target) {
  Cells now[2] = {{start}, {target}}, next;
  cell[start] = 'a';
  cell[target] = 'b';
  for (long steps = 1; !now[0].empty() && !now[1].empty(); steps++) {
    int side = now[1].size() < now[0].size();
    char mine = 'a' + side, theirs = 'b' - side;
    for (uint32_t u : now[side])
      for (long v : {u + 1L, u - 1L, u + stride, u - stride})
        if (cell[v] == '.') {
          cell[v] = mine;
          next.push_back(v);
        } else if (cell[v] == theirs) {
          return steps;
        }
    now[side].swap(next);
    next.clear();
  }
  return -1;
}

// A* for unit costs: a step toward the target is free, a step away costs two.
long hadlock(uint32_t start, uint32_t target) {
  struct Spot { int row, col; };
  Spot s{int(start / stride), int(start % stride)}, t{int(target / stride), int(target % stride)};
  std::vector<Spot> now{s}, next;
  for (long steps = abs(s.row - t.row) + abs(s.col - t.col); !now.empty(); steps += 2, now.swap(next))
    while (!now.empty()) {
      auto [r, c] = now.back();
      now.pop_back();
      long u = r * stride + c;
      if (cell[u] != '.') continue;
      if (u == target) return steps;
      cell[u] = 'a';
      if (cell[u + stride] == '.') (r < t.row ? now : next).push_back({r + 1, c});
      if (cell[u - stride] == '.') (r > t.row ? now : next).push_back({r - 1, c});
      if (cell[u + 1] == '.') (c < t.col ? now : next).push_back({r, c + 1});
      if (cell[u - 1] == '.') (c > t.col ? now : next).push_back({r, c - 1});
    }
  return -1;
}

// What a student writes for the judge's 12x12 mazes. It answers case after case.
int with_scanf() {
  const int STRIDE = 16;
  for (int row, col, target_row, target_col; scanf("%d%d%d%d", &row, &col, &target_row, &target_col) == 4;) {
    char maze[14 * STRIDE] = {};
    for (int r = 1; r <= 12; r++) scanf("%12s", maze + r * STRIDE + 1);
    int queue[144], steps[14 * STRIDE], head = 0, tail = 0, answer = -1;
    int start = row * STRIDE + col, target = target_row * STRIDE + target_col;
    queue[tail++] = start, steps[start] = 0, maze[start] = 0;
    while (head < tail) {
      int at = queue[head++];
      if (at == target) {
        answer = steps[at];
        break;
      }
      for (int next : {at + 1, at - 1, at + STRIDE, at - STRIDE})
        if (maze[next] == '.') maze[next] = 0, steps[next] = steps[at] + 1, queue[tail++] = next;
    }
    printf("%d\n", answer);
  }
  return 0;
}

int main(int, char** argv) {
  std::string how = argv[1];
  if (how == "scanf") return with_scanf();
  struct stat file;
  fstat(0, &file);
  long size = file.st_size;
  char* text = static_cast<char*>(calloc(3 * size + 2, 1)) + size;  // untouched zeros wall it in
  for (long got = 0, n; (n = read(0, text + got, size - got)) > 0;) got += n;
  long at[4];
  char* p = text;
  for (long& x : at) x = strtol(p, &p, 10) - 1;
  cell = p + 1;
  memset(text, 0, cell - text);
  stride = strchr(cell, '\n') - cell + 1;
  uint32_t start = at[0] * stride + at[1], target = at[2] * stride + at[3];
  auto search = how == "bfs" ? bfs : how == "bidir" ? bidir : hadlock;
  printf("%ld\n", start == target ? 0 : search(start, target));
}
