// Preloaded into a server, to shift its wall clock by the microseconds in the file X_REDIS_CLOCK.
// libfaketime would do, but it cannot start beside the jemalloc of Debian's Redis.
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <time.h>

static volatile long long *offset;

__attribute__((constructor)) static void mapOffset(void) {
  offset = mmap(0, sizeof *offset, PROT_READ, MAP_SHARED, open(getenv("X_REDIS_CLOCK"), O_RDONLY), 0);
}

int gettimeofday(struct timeval *restrict now, void *restrict zone) {
  struct timespec real;
  clock_gettime(CLOCK_REALTIME, &real);
  long long micros = real.tv_sec * 1000000LL + real.tv_nsec / 1000 + (offset ? *offset : 0);
  now->tv_sec = micros / 1000000;
  now->tv_usec = micros % 1000000;
  return 0;
}

time_t time(time_t *out) {
  struct timeval now;
  gettimeofday(&now, 0);
  if (out) *out = now.tv_sec;
  return now.tv_sec;
}
