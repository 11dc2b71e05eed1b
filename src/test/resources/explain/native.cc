// A program whose first argument names a change to it.
#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <iostream>
#include <map>
#include <string>
#include <thread>

#define APART __attribute__((noinline, noipa))

static std::string change;
static const long STEPS = 20000000;

static inline __attribute__((always_inline)) void spin(long steps) {
  unsigned long x = 1;
  for (long i = 0; i < steps; i++) {
    x = x * 3 + 1;
    asm volatile("" : "+r"(x));
  }
}

struct Row {};

APART std::ostream& operator<<(std::ostream& out, Row) {
  spin(change == "slower" ? 8 * STEPS : STEPS);
  return out;
}

template <class T>
APART void callee(T steps) {
  spin(steps);
}

APART void steady() { spin(2 * STEPS); }

APART void renamed() { spin(2 * STEPS); }

APART size_t allocate(int count) {
  std::map<int, std::string> texts;
  for (int i = 0; i < count; i++) texts[i % 500] = std::string(100 + i % 900, 'x');
  return texts.size();
}

APART void read_zeros(int count) {
  static char buffer[1 << 16];
  int zero = open("/dev/zero", O_RDONLY);
  for (int i = 0; i < count && read(zero, buffer, sizeof buffer) > 0; i++) {
  }
}

APART void in_child() { spin(8 * STEPS); }

APART void in_thread() { spin(8 * STEPS); }

int main(int, char** words) {
  change = words[1];
  if (change == "brief") {
    spin(STEPS / 4);
    return 0;
  }
  if (change == "fork") {
    if (fork() == 0) {
      in_child();
      _exit(0);
    }
    wait(nullptr);
  }
  if (change == "thread") std::thread(in_thread).join();
  if (change == "sleep") std::thread([] { usleep(400000); }).join();
  if (change == "kernel") read_zeros(80000);
  if (change == "allocation") allocate(1500000);
  std::cout << Row();
  for (int i = 0; i < (change == "calls" ? 8 : 1); i++) callee(STEPS);
  change == "renamed" ? renamed() : steady();
  if (change == "killed") raise(SIGKILL);
}
