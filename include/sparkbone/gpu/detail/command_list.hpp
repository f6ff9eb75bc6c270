#pragma once

#include <sparkbone/core/detail/shared.hpp>
#include <sparkbone/core/result.hpp>
#include <sparkbone/gpu/detail/shader_text.hpp>

namespace sparkbone::detail {

using Arguments = std::array<std::uint32_t, 4>;

/// Dispatches with their constants and tables, and the shaders that traces have given so far.
class CommandList {
public:
    explicit CommandList(const Allocator& allocator)
        : trace(allocator), constants_(allocator), dispatches_(allocator) {}

    /// A shader with its constants. It can be dispatched any number of times until the list is finished.
    gpu::Dispatch bind(const gpu::Shader& shader, const DispatchHeader& header,
                       std::span<const std::uint32_t> uniforms = {}) {
        constexpr std::size_t header_words = sizeof header / 4;
        const std::size_t first = round_up(constants_.size(), 64);
        const std::size_t words = header_words + round_up(uniforms.size(), 4);
        constants_.resize(first + words);
        std::memcpy(&constants_[first], &header, sizeof header);
        std::copy(uniforms.begin(), uniforms.end(), constants_.data() + first + header_words);
        return {&shader, static_cast<std::uint32_t>(4 * first), static_cast<std::uint32_t>(4 * words), {}, {}};
    }

    /// The same for what has just been traced.
    Result<gpu::Dispatch> bind_trace(const KernelFrame& frame, DispatchHeader header) {
        if (trace.too_long())
            return error("particle system: a functor has over ", Trace::most_operations,
                         " operations for the GPU. A loop that waits for any() or all() never ends there: give it a "
                         "fixed count");
        const std::span<const std::uint32_t> constants = trace.constants;
        const std::size_t uniforms = minimum(constants.size(), most_uniforms);
        header.args[3] = add_table(constants.subspan(uniforms));
        return bind(shader_of_trace(frame), header, constants.first(uniforms));
    }

    /// Returns its first word.
    template <PlainData T> std::uint32_t add_table(std::span<const T> items) {
        const auto first = static_cast<std::uint32_t>(trace.tables.size());
        trace.tables.resize(first + items.size_bytes() / 4);
        if (!items.empty())
            std::memcpy(&trace.tables[first], static_cast<const void*>(items.data()), items.size_bytes());
        return first;
    }

    void run(gpu::Dispatch dispatch, Indirect groups) {
        dispatch.indirect = static_cast<std::uint32_t>(groups);
        dispatches_.push_back(dispatch);
    }
    void run(gpu::Dispatch dispatch, std::size_t groups) {
        constexpr std::size_t widest = 32768;
        dispatch.groups = {static_cast<std::uint32_t>(minimum(groups, widest)),
                           static_cast<std::uint32_t>(divide_up(groups, widest)), 1};
        dispatches_.push_back(dispatch);
    }

    [[nodiscard]] bool has_work() const { return !finished_ && !dispatches_.empty(); }

    /// Forgets what has been handed out. Call it before recording.
    void open() {
        if (!std::exchange(finished_, false)) return;
        constants_.clear();
        trace.tables.clear();
        dispatches_.clear();
    }

    gpu::Commands finish() {
        open();
        finished_ = true;
        // No buffer may be empty.
        if (constants_.empty()) constants_.resize(4);
        if (trace.tables.empty()) trace.tables.resize(4);
        return {{4 * constants_.size(), 4 * trace.tables.size()}, constants_, trace.tables, dispatches_};
    }

    Trace trace;

private:
    struct Variant {
        const KernelFrame* frame;
        std::size_t constants;
        std::vector<Operation> operations;
        Shared<gpu::Shader> shader;
    };

    const gpu::Shader& shader_of_trace(const KernelFrame& frame) {
        const std::span<const Operation> operations = trace.operations;
        for (const Variant& known : variants_)
            if (known.frame == &frame && known.constants == trace.constants.size() &&
                known.operations.size() == operations.size() &&
                std::memcmp(known.operations.data(), operations.data(), operations.size_bytes()) == 0)
                return *known.shader;
        variants_.push_back({&frame,
                             trace.constants.size(),
                             {operations.begin(), operations.end()},
                             Shared{make_shader(trace, frame)}});
        return *variants_.back().shader;
    }

    List<std::uint32_t> constants_;
    List<gpu::Dispatch> dispatches_;
    std::vector<Variant> variants_;
    bool finished_ = false;
};

} // namespace sparkbone::detail
