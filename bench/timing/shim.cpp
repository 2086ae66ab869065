// Google Benchmark behind a C interface.
#include "timing/shim.h"

#include "cli/fail.h"

#include <algorithm>
#include <benchmark/benchmark.h>
#include <memory>
#include <vector>

struct timer {
    benchmark::State &state;
    double seconds;
};

namespace {

// The time of an iteration in each run of the benchmark that ran last. Its repetitions come after
// the trial runs that choose the number of iterations.
const std::vector<double> *latest_times;

// On a busy machine the best of several repetitions says more than their mean. Google Benchmark
// calls this as soon as a benchmark's last repetition ends, for its times and for each of its
// rates, and does not say which. So each gets the value of the fastest repetition.
double of_fastest(const std::vector<double> &values) {
    auto first = latest_times->end() - static_cast<std::ptrdiff_t>(values.size());
    return values.begin()[std::min_element(first, latest_times->end()) - first];
}

// Google Benchmark asks for its help at a bad value, and would then exit as if all were well.
void refuse_flags() {
    benchmark::PrintDefaultHelp();
    fail("a --benchmark_* flag has a value that Google Benchmark does not take");
}

} // namespace

void timing_register(const char *name, timed_function *function, const void *context,
                     int iterations) {
    auto run = [=, times = std::make_shared<std::vector<double>>()](benchmark::State &state) {
        timer timer{state, 0};
        function(&timer, context);
        times->push_back(timer.seconds / static_cast<double>(state.iterations()));
        latest_times = times.get();
    };
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the registry owns it
    auto *entry = benchmark::RegisterBenchmark(name, run);
    entry->UseManualTime()->Unit(benchmark::kMicrosecond)->ComputeStatistics("min", of_fastest);
    if (iterations > 0) entry->Iterations(iterations);
}

void timing_run(int argc, char **argv) {
    benchmark::Initialize(&argc, argv, refuse_flags);
    if (argc > 1) fail("Google Benchmark does not take %s", argv[1]);
    if (benchmark::RunSpecifiedBenchmarks() == 0)
        fail("no benchmark was selected; --benchmark_list_tests names them all");
    benchmark::ClearRegisteredBenchmarks();
    benchmark::Shutdown();
}

bool timer_wants(timer *timer, int iterations) { return timer->state.KeepRunningBatch(iterations); }

void timer_add_seconds(timer *timer, double seconds) {
    timer->state.SetIterationTime(seconds);
    timer->seconds += seconds;
}

void timer_pause(timer *timer) { timer->state.PauseTiming(); }
void timer_resume(timer *timer) { timer->state.ResumeTiming(); }

void timer_set_label(timer *timer, const char *label) { timer->state.SetLabel(label); }

void timer_set_rate(timer *timer, const char *name, double total) {
    timer->state.counters[name] = benchmark::Counter(total, benchmark::Counter::kIsRate);
}
