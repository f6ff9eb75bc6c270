// Times everything in one interleaved run, then prints the ratios.
#include "harness.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <map>
#include <optional>

namespace bench {
namespace {

enum class Aim : std::uint8_t { faster, within };

struct Row {
    const char* work;
    const char* ours;
    const char* against;
    Aim aim;
    double native_target; // 0 for a row that is only for information.
    double portable_target = 0;
};

#ifdef __AVX2__
constexpr bool native = true;
#else
constexpr bool native = false;
#endif

constexpr Row rows[] = {
    {"fountain, 100,000 particles", "fountain", "function pointer", Aim::faster, 12, 5},
    {"  with random lifetimes", "fountain, random lifetimes", "function pointer, random lifetimes", Aim::faster, 8},
    {"  with a plain functor", "fountain, plain functor", "function pointer", Aim::faster, 1, 1},
    {"  with a function pointer", "fountain, function pointer", "function pointer", Aim::faster, 0},
    {"gravity and a floor", "gravity and floor", "OGRE ParticleFX", Aim::faster, 15},
    {"fountain, 4,000,000", "fountain, 4,000,000", "bare pass", Aim::within, 1.3},
    {"1,000 systems of 100", "1,000 systems", "fountain", Aim::within, 2},
    {"chain of four modules", "chain", "fused by hand", Aim::within, 1.2},
    {"the same as an Effect", "effect", "fused by hand", Aim::within, 1.6},
    {"depth sort of 100,000", "depth sort", "std::sort", Aim::faster, 5},
    {"1,000 characters, two clips", "crowd", "scalar GLM", Aim::faster, 8},
    {"1,000 characters, two clips", "crowd", "scalar GLM, our folded tracks", Aim::faster, 0},
    {"1,000 characters, two clips", "crowd", "ozz crowd", Aim::faster, 3, 1.7},
    {"1,000 characters, two clips", "crowd", "OGRE skeletons", Aim::faster, 15},
    {"sampling at random times", "seek", "ozz seek", Aim::faster, 8},
    {"sampling a compressed clip", "play compressed", "ozz play", Aim::faster, 2},
    {"skinning, 4 influences", "skinning", "ozz skinning", Aim::faster, 1.5},
    {"  also normalising normals", "skinning, normalised", "ozz skinning", Aim::faster, 0},
    {"two threads, particles", "effect, two threads", "effect, one thread", Aim::faster, 1.7},
    {"two threads, characters", "crowd, two threads", "crowd", Aim::faster, 1.7},
    {"1,000,000 particles, each", "fountain, 1,000,000", "fountain", Aim::within, 0},
    {"10,000 characters, each", "crowd, 10,000", "crowd", Aim::within, 0},
};

struct Entry {
    std::function<Work()> make;
    std::optional<Work> work{};
    std::vector<double> nanoseconds{}; // Per item, for each repetition.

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
        for (const Run& run : runs) {
            Entry& entry = entries().at(run.run_name.function_name);
            if (run.run_type == Run::RT_Iteration && entry.work)
                entry.nanoseconds.push_back(run.GetAdjustedRealTime() / entry.work->items);
        }
    }
};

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

} // namespace

void add(const std::string& name, std::function<Work()> make) { entries()[name] = {std::move(make)}; }

void add_report(const std::string& name, std::function<void()> print) { reports()[name] = std::move(print); }

void require_agreement(const std::string& what, double difference, double tolerance) {
    if (difference <= tolerance) return;
    std::fprintf(stderr, "%s: the two sides differ by %g, which is more than %g\n", what.c_str(), difference,
                 tolerance);
    std::exit(1);
}

} // namespace bench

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
    if (const auto ogre = bench::entries().find("OGRE ParticleFX"); ogre != bench::entries().end())
        ogre->second.work = ogre->second.make();

    for (auto& named : bench::entries()) {
        benchmark::RegisterBenchmark(named.first.c_str(), [&entry = named.second](benchmark::State& state) {
            if (!entry.work) entry.work = entry.make();
            for ([[maybe_unused]] auto iteration : state) {
                entry.work->step();
                benchmark::ClobberMemory();
            }
        })->UseRealTime();
    }
    bench::Collector collector;
    benchmark::RunSpecifiedBenchmarks(&collector);
    bench::print_table();
    if (argc > 1) return 0;
    for (const auto& report : bench::reports()) {
        std::printf("\n%s\n", report.first.c_str());
        report.second();
    }
}
