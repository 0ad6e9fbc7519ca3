// Runs the benchmarks in random interleaved order, and ends with the ratios of their medians.
#include <benchmark/benchmark.h>

#include <cstdio>
#include <map>
#include <string>
#include <vector>

namespace {

class RatioReporter final : public benchmark::ConsoleReporter {
public:
  RatioReporter() : ConsoleReporter(OO_None) {}

  void ReportRuns(const std::vector<Run> &runs) override {
    for (const Run &run : runs) {
      // A failed run has no counters. The member that says so has another name in each version.
      const bool succeeded = run.counters.contains("each");
      if (run.aggregate_name != "median" && run.repetitions > 1 && succeeded) continue;
      ConsoleReporter::ReportRuns({run});
      if (succeeded) medians_[run.run_name.function_name + "/" + run.run_name.args] = run.counters.at("each");
    }
  }

  void Finalize() override {
    for (const char *count : {"/10000", "/50000"})
      for (const char *peer :
           {"timers/coroutines_on_wheel", "timers/coroutines_on_queue", "timers/hand_written"})
        print_ratio(std::string("timers/ecc") + count, std::string(peer) + count);
    for (const char *count : {"/10000", "/50000"})
      print_ratio(std::string("crowd/ecc") + count, std::string("crowd/coroutines_on_wheel") + count);
    print_ratio("idle_tick/1000000", "idle_tick/1000");
    for (const char *count : {"/1000", "/100000"})
      for (const char *subject : {"traits/fresh", "traits/churned"})
        print_ratio(std::string(subject) + count, std::string("traits/vector") + count);
    for (const char *subject : {"await/plain/", "await/with_values/"}) print_ratio(subject, "autocall/");
    print_ratio("race/10000", "timers/ecc/10000");
    print_ratio("movers/10000", "movers/1000");
    print_ratio("level/100000", "level/10000");
    print_ratio("snapshot/take/", "snapshot/memcpy/");
    print_ratio("snapshot/restore/", "snapshot/memcpy/");
    for (const char *subject : {"hash", "compact_demo", "full_demo", "save", "load"})
      print_ratio(std::string("snapshot/") + subject + "/", "snapshot/take/");
  }

private:
  void print_ratio(const std::string &subject, const std::string &peer) const {
    if (medians_.contains(subject) && medians_.contains(peer))
      std::printf("%s takes %.2f times as long as %s\n", subject.c_str(),
                  medians_.at(subject) / medians_.at(peer), peer.c_str());
  }

  std::map<std::string, double> medians_;
};

} // namespace

int main(int argc, char **argv) {
  std::vector<std::string> words{argv[0], "--benchmark_repetitions=7",
                                 "--benchmark_enable_random_interleaving=true", "--benchmark_min_time=0.1"};
  words.insert(words.end(), argv + 1, argv + argc);
  std::vector<char *> arguments;
  arguments.reserve(words.size());
  for (std::string &word : words) arguments.push_back(word.data());
  int count = static_cast<int>(arguments.size());
  benchmark::Initialize(&count, arguments.data());
  if (benchmark::ReportUnrecognizedArguments(count, arguments.data())) return 2;
  RatioReporter reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter);
  return 0;
}
