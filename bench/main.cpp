// Times everything in one interleaved run, then prints the ratios.
#include "harness.hpp"
#include "rows.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

namespace harness {
namespace {

#ifdef __AVX2__
constexpr bool native = true;
#else
constexpr bool native = false;
#endif

struct Entry {
    std::function<Work()> make{};
    std::vector<std::string> stages{};
    std::optional<Work> work{};
    std::vector<double> nanoseconds{}; // Per item, for each repetition.

    Work& made() { return work ? *work : work.emplace(make()); }
    [[nodiscard]] double median() {
        std::sort(nanoseconds.begin(), nanoseconds.end());
        return nanoseconds[nanoseconds.size() / 2];
    }
};

std::map<std::string, Entry>& entries() {
    static std::map<std::string, Entry> all;
    return all;
}

std::map<std::string, std::function<void()>>& reports() {
    static std::map<std::string, std::function<void()>> all;
    return all;
}

class Collector : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& context) override {
        PrintBasicContext(&GetErrorStream(), context);
        return true;
    }
    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs)
            if (run.run_type == Run::RT_Iteration)
                for (const auto& [name, counter] : run.counters) entries().at(name).nanoseconds.push_back(counter);
    }
};

double items_in(const benchmark::State& state, const Work& work) {
    return static_cast<double>(state.iterations()) * work.items;
}

void time_whole(benchmark::State& state, const std::string& name) {
    const Work& work = entries().at(name).made();
    Stopwatch watch;
    for ([[maybe_unused]] auto iteration : state) {
        if (work.before_each) work.before_each();
        watch.start();
        work.step();
        benchmark::ClobberMemory();
        watch.lap(0);
    }
    state.counters[name] = watch.nanoseconds(0) / items_in(state, work);
}

void time_stages(benchmark::State& state, const std::string& name) {
    Entry& entry = entries().at(name);
    const Work& work = entry.made();
    Stopwatch watch;
    for ([[maybe_unused]] auto iteration : state) work.step_in_stages(watch);
    for (std::size_t i = 0; i < entry.stages.size(); ++i)
        state.counters[name + ": " + entry.stages[i]] = watch.nanoseconds(i) / items_in(state, work);
}

void print_table() {
    std::printf("\n%-30s %-35s %9s %9s  %-14s %s\n", "work", "against", "ours, ns", "theirs", "ratio", "target");
    for (const Row& row : rows) {
        if (!entries().contains(row.ours) || !entries().contains(row.against)) {
            std::printf("%-30s %-35s skipped: not installed\n", row.work, row.against);
            continue;
        }
        Entry& ours = entries().at(row.ours);
        Entry& theirs = entries().at(row.against);
        if (ours.nanoseconds.empty() || theirs.nanoseconds.empty()) continue;
        const bool faster = row.aim == Aim::faster;
        const double ratio = faster ? theirs.median() / ours.median() : ours.median() / theirs.median();
        std::printf("%-30s %-35s %9.2f %9.2f %6.2fx %s", row.work, row.against, ours.median(), theirs.median(), ratio,
                    faster ? "faster " : "as long");
        const double target = native ? row.native_target : row.portable_target;
        if (target > 0) std::printf(" %gx %s", target, (faster ? ratio >= target : ratio <= target) ? "met" : "MISSED");
        std::puts("");
    }
}

void register_entries() {
    for (const auto& [name, entry] : entries()) {
        if (entry.make) benchmark::RegisterBenchmark(name.c_str(), time_whole, name)->UseRealTime();
        if (!entry.stages.empty())
            benchmark::RegisterBenchmark((name + ", in stages").c_str(), time_stages, name)->UseRealTime();
    }
}

} // namespace

void add(const std::string& name, std::function<Work()> make, std::vector<std::string> stages) {
    for (const std::string& stage : stages) entries()[std::string{name}.append(": ").append(stage)] = {};
    entries()[name] = {std::move(make), std::move(stages)};
}

void add_report(const std::string& name, std::function<void()> print) { reports()[name] = std::move(print); }

void require_agreement(const std::string& what, double difference, double tolerance) {
    if (difference <= tolerance) return;
    std::fprintf(stderr, "%s: the two sides differ by %g, which is more than %g\n", what.c_str(), difference,
                 tolerance);
    std::exit(1);
}

void require_same_numbers(const std::string& what, const std::vector<float>& numbers, double tolerance) {
    static std::map<std::string, std::vector<float>> handed_in;
    const std::vector<float>& first = handed_in.try_emplace(what, numbers).first->second;
    require_agreement(what + ", in number", first.size() == numbers.size() && !numbers.empty() ? 0 : 1, 0);
    double worst = 0;
    for (std::size_t i = 0; i < numbers.size() && !std::isnan(worst); ++i)
        worst = std::max<double>(std::abs(first[i] - numbers[i]), worst);
    require_agreement(what, worst, tolerance);
}

} // namespace harness

int main(int argc, char** argv) {
    std::vector<std::string> words{argv[0], "--benchmark_repetitions=15", "--benchmark_min_time=0.05",
                                   "--benchmark_enable_random_interleaving=true"};
    words.insert(words.end(), argv + 1, argv + argc);
    std::vector<char*> arguments;
    arguments.reserve(words.size());
    for (std::string& word : words) arguments.push_back(word.data());
    int count = static_cast<int>(arguments.size());
    benchmark::Initialize(&count, arguments.data());
    if (benchmark::ReportUnrecognizedArguments(count, arguments.data())) return 1;

    // OGRE allocates each particle by itself, and runs ten times slower if that happens on a heap that is already used.
    if (const auto ogre = harness::entries().find("OGRE ParticleFX"); ogre != harness::entries().end())
        ogre->second.made();

    harness::register_entries();
    harness::Collector collector;
    benchmark::RunSpecifiedBenchmarks(&collector);
    harness::print_table();
    if (argc > 1) return 0;
    for (const auto& report : harness::reports()) {
        std::printf("\n%s\n", report.first.c_str());
        report.second();
    }
}
