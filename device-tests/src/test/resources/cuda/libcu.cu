//! buffer tally u32[2]
//! launch barriers block=72
//! launch pipeline block=64
//! launch semaphores block=40
//! launch atomics block=48
//! launch objects block=8
//! expect tally = 232 0
#include <cooperative_groups.h>

#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/latch>
#include <cuda/pipeline>
#include <cuda/semaphore>
#include <cuda/std/complex>
#include <cuda/std/variant>

#include "check.cuh"

// Shared objects with constructors are built in place, by one thread.
#pragma nv_diag_suppress static_var_with_dynamic_init

constexpr auto BLOCK = cuda::thread_scope_block;

KERNEL(barriers) {
  __shared__ cuda::barrier<BLOCK> barrier;
  __shared__ int cells[72];
  int t = threadIdx.x;
  if (t == 0) init(&barrier, 72);
  __syncthreads();
  if (t >= 60) return barrier.arrive_and_drop();
  int value = t;
  for (int round = 0; round < 3; round++) {
    cells[t] = value;
    barrier.wait(barrier.arrive());
    value = cells[(t + 11) % 60];
    barrier.arrive_and_wait();
  }
  CHECK(value == (t + 33) % 60);
}

__device__ int batches[4][32];

KERNEL(pipeline) {
  __shared__ cuda::pipeline_shared_state<BLOCK, 2> state;
  __shared__ int stages[2][32];
  int lane = threadIdx.x % 32;
  bool produces = threadIdx.x >= 32;
  auto role = produces ? cuda::pipeline_role::producer : cuda::pipeline_role::consumer;
  auto pipe = cuda::make_pipeline(cooperative_groups::this_thread_block(), &state, role);
  for (int batch = 0; batch < 4; batch++) {
    if (produces) {
      batches[batch][lane] = sample(32 * batch + lane);
      pipe.producer_acquire();
      cuda::memcpy_async(&stages[batch % 2][lane], &batches[batch][lane], sizeof(int), pipe);
      pipe.producer_commit();
    } else {
      pipe.consumer_wait();
      CHECK(stages[batch % 2][31 - lane] == sample(32 * batch + 31 - lane));
      pipe.consumer_release();
    }
  }
}

__device__ cuda::binary_semaphore<cuda::thread_scope_device> mutex(1);
__device__ cuda::latch<cuda::thread_scope_device> all_done(40);
__device__ int guarded;

KERNEL(semaphores) {
  mutex.acquire();
  guarded += sample(threadIdx.x);
  mutex.release();
  all_done.arrive_and_wait();
  CHECK(guarded == sum_of_samples(0, 40));
}

__device__ cuda::atomic<int, cuda::thread_scope_device> turn(47);
__device__ cuda::atomic<unsigned char, cuda::thread_scope_device> bytes[4];
__device__ double real;

KERNEL(atomics) {
  int t = threadIdx.x;
  bytes[t % 4].fetch_add(30);
  cuda::atomic_ref<double, cuda::thread_scope_device>(real).fetch_add(0.5);
  for (int seen = turn.load(); seen != t; seen = turn.load()) turn.wait(seen);
  turn.store(t - 1);
  turn.notify_all();
  __syncthreads();
  CHECK(bytes[t % 4].load() == 12 * 30 % 256 && real == 24);
}

struct Term {
  virtual __device__ int value() const = 0;
  virtual __device__ ~Term() {}
};

struct Number : Term {
  int number;
  __device__ Number(int number) : number(number) {}
  __device__ int value() const override { return number; }
};

struct Sum : Term {
  Term *left, *right;
  __device__ Sum(Term* left, Term* right) : left(left), right(right) {}
  __device__ int value() const override { return left->value() + right->value(); }
  __device__ ~Sum() override {
    delete left;
    delete right;
  }
};

__device__ Term* tree(int from, int to) {
  if (to - from == 1) return new Number(sample(from));
  return new Sum(tree(from, (from + to) / 2), tree((from + to) / 2, to));
}

KERNEL(objects) {
  int t = threadIdx.x;
  Term* term = tree(0, t + 1);
  CHECK(term->value() == sum_of_samples(0, t + 1));
  delete term;

  using Complex = cuda::std::complex<float>;
  cuda::std::variant<int, Complex> number = t;
  if (t % 2 == 1) number = Complex(0, t);
  float square = cuda::std::visit([](auto x) { return Complex(x * x).real(); }, number);
  CHECK(square == (t % 2 == 1 ? -t * t : t * t));
}
