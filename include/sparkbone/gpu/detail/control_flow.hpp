#pragma once

#include <sparkbone/core/detail/content_hash.hpp>
#include <sparkbone/core/gather.hpp>
#include <sparkbone/gpu/traced.hpp>
#include <sparkbone/particles/tick.hpp>

#include <algorithm>

// Real branches and loops in a shader, and its tables. Unrolled, sixteen capsules would take a minute to compile.
namespace sparkbone::detail {

/// The values that a branch or loop changes, as variables of the shader.
class Carried {
public:
    template <Object... Values> explicit Carried(Values&... values) { (add(values), ...); }

    /// Null if all are constants.
    [[nodiscard]] Trace* trace() const {
        for (const Item& item : items())
            if (Trace* const found = item.get(item.address).value.trace) return found;
        return nullptr;
    }

    void declare(Trace& trace) {
        for (Item& item : items()) {
            const TypedValue value = item.get(item.address);
            item.variable = {add_operation(trace, value.type, "@", value), value.type};
        }
    }
    /// Each gets a copy, so that assigning one variable cannot change what another is given.
    void read(Trace& trace) {
        for (const Item& item : items())
            item.set(item.address, add_operation(trace, item.variable.type, "@", item.variable));
    }
    void assign(Trace& trace) {
        for (const Item& item : items()) statement(trace, "@ = @;", item.variable, item.get(item.address));
    }

private:
    struct Item {
        void* address;
        TypedValue (*get)(const void*);
        void (*set)(void*, TraceValue);
        TypedValue variable;
    };

    template <TracedScalar T> void add(T& value) {
        if (count_ == std::size(items_)) fail("too many values in one branch of a shader");
        items_[count_++] = {&value,
                            [](const void* it) { return typed(*static_cast<const T*>(it)); },
                            [](void* it, TraceValue to) { *static_cast<T*>(it) = Access::make<T>(to); },
                            {}};
    }
    template <glm::length_t L> void add(glm::vec<L, Traced>& vector) {
        for (glm::length_t i = 0; i < L; ++i) add(vector[i]);
    }
    std::span<Item> items() { return {items_, count_}; }
    [[nodiscard]] std::span<const Item> items() const { return {items_, count_}; }

    Item items_[32];
    std::size_t count_ = 0;
};

template <std::copyable T> struct Tracing {
    /// Null if all are constants. A loop then has no shader to be in, and is unrolled.
    template <Object... Values> static Trace* of(Values... values) { return Carried{values...}.trace(); }

    static bool same(T a, T b) {
        return trace_of(a) != nullptr && trace_of(b) != nullptr && typed(a).value.word == typed(b).value.word;
    }

    template <std::invocable Body, Object... Values>
    static void when(TracedMask on, const Body& body, Values&... changed) {
        Carried carried{changed...};
        Trace* const trace = trace_of(on) != nullptr ? trace_of(on) : carried.trace();
        // With no trace at hand to open a branch in, both ways are worked out.
        if (trace == nullptr) {
            [&](const Values... before) {
                body();
                ((changed = chosen(on, changed, before)), ...);
            }(changed...);
            return;
        }
        carried.declare(*trace);
        statement(*trace, "if (@) {", on);
        body();
        carried.assign(*trace);
        statement(*trace, "}");
        carried.read(*trace);
    }

    /// Runs `body(turn)` up to `count` times, for as long as it returns true.
    template <std::invocable<TracedUint> Body, Object... Values>
    static void repeat(Trace* within, std::uint32_t count, const Body& body, Values&... changed) {
        if (within == nullptr) {
            TracedMask goes_on = true;
            for (std::uint32_t turn = 0; turn < count; ++turn)
                when(goes_on, [&] { goes_on = body(turn); }, goes_on, changed...);
            return;
        }
        Trace& trace = *within;
        Carried carried{changed...};
        carried.declare(trace);
        statement(trace, "for (uint turn = 0u; turn < @; ++turn) {", TracedUint{count});
        carried.read(trace);
        const TracedMask goes_on = body(expression<TracedUint>(trace, "turn"));
        carried.assign(trace);
        statement(trace, "if (!@) break;", goes_on);
        statement(trace, "}");
        carried.read(trace);
    }

    /// Runs `body(item)` for each item, as one loop whose turns differ only in their constants. It is the same loop for
    /// any number of them, unless they branch differently.
    template <Object Items, Object Body, Object... Values>
    static void each(Trace* within, const Items& items, const Body& body, Values&... changed) {
        if (within == nullptr) {
            for (const auto& item : items) body(item);
            return;
        }
        Trace& trace = *within;
        using Item = std::remove_cvref_t<decltype(*std::begin(items))>;
        Carried carried{changed...};
        carried.declare(trace);
        if (std::begin(items) == std::end(items)) {
            if constexpr (std::is_default_constructible_v<Item> && !std::is_pointer_v<Item>) {
                const Item stand_in[1] = {};
                loop(trace, std::begin(stand_in), std::end(stand_in), false, body, carried);
            }
        } else if (!loop(trace, std::begin(items), std::end(items), true, body, carried)) {
            for (auto item = std::begin(items); item != std::end(items); ++item)
                loop(trace, item, std::next(item), true, body, carried);
        }
        carried.read(trace);
    }

    template <PlainData Entry> static auto gather(const Entry* entries, std::size_t size, TracedUint index) {
        constexpr std::uint32_t stride = sizeof(Entry) / sizeof(std::uint32_t);
        const Entry zero{0.0f};
        const std::span table = size > 0 ? std::span{entries, size} : std::span<const Entry>{&zero, 1};
        Trace* const trace = trace_of(index);
        using Found = std::conditional_t<std::same_as<Entry, float>, Traced,
                                         glm::vec<maximum<glm::length_t>(length_of_vec<Entry>, 1), Traced>>;
        if (trace == nullptr) return Found{sparkbone::gather(table, constant_of(index))};
        const TracedUint last = static_cast<std::uint32_t>(table.size() - 1);
        const TracedUint at = expression<TracedUint>(*trace, "min(@, @)", index, last) * stride +
                              trace->add_table(table.data(), table.size() * stride);
        const auto component = [&](glm::length_t i) {
            return expression<Traced>(*trace, "uintBitsToFloat(tables[@ + #u])", at,
                                      trace->literal(static_cast<std::size_t>(i)));
        };
        if constexpr (std::same_as<Entry, float>) return component(0);
        else return make_vec<length_of_vec<Entry>>(component);
    }

private:
    template <Object Value> static Value chosen(TracedMask first, const Value& a, const Value& b) {
        if constexpr (std::same_as<Value, TracedMask>) return (first && a) || (!first && b);
        else return select(first, a, b);
    }

    /// Returns false, and records nothing, if the items do not all give the same operations.
    template <std::forward_iterator Iterator, Object Body>
    static bool loop(Trace& trace, Iterator first, Iterator last, bool runs, const Body& body, Carried& carried) {
        const std::size_t start = trace.operations.size();
        const std::size_t header = trace.constants.size();
        const TypedValue depth = trace.literal(trace.depth + 1);
        statement(trace, "for (uvec3 rows = uvec3(@, @, @); rows.x < rows.y; rows.x += rows.z) {", TracedUint{0U},
                  TracedUint{0U}, TracedUint{0U});
        statement(trace, "uint row# = rows.x;", depth);
        if (trace.too_long()) return true;
        const std::size_t body_start = trace.operations.size();
        const std::size_t rows_start = trace.constants.size();
        const std::size_t outer_row = trace.row_start;
        std::uint64_t expected = 0;
        bool alike = true;
        ++trace.depth;
        for (Iterator item = first; item != last && alike; ++item) {
            trace.operations.resize(body_start);
            trace.row_start = trace.constants.size();
            carried.read(trace);
            body(*item);
            carried.assign(trace);
            const std::uint64_t hash =
                ContentHash{}
                    .add({reinterpret_cast<const std::uint8_t*>(trace.operations.data() + body_start),
                          (trace.operations.size() - body_start) * sizeof(Operation)})
                    .value();
            alike = std::exchange(expected, hash) == hash || item == first;
            if (trace.constants.size() == trace.row_start) trace.constants.push_back(0);
        }
        --trace.depth;
        const std::size_t row_size = trace.constants.size() - std::exchange(trace.row_start, outer_row);
        const std::size_t table = trace.tables.size();
        if (alike && runs)
            trace.tables.insert(trace.tables.end(), trace.constants.begin() + static_cast<std::ptrdiff_t>(rows_start),
                                trace.constants.end());
        trace.constants.resize(header);
        if (!alike) {
            trace.operations.resize(start);
            return false;
        }
        for (const std::size_t word : {table, trace.tables.size(), row_size})
            trace.constants.push_back(static_cast<std::uint32_t>(word));
        statement(trace, "}");
        return true;
    }
};

/// Notes a particle's first contact in the shader's `contact`.
class TracedReporter {
public:
    TracedReporter() = default;
    explicit TracedReporter(Trace& trace) : trace_(&trace) {}

    void operator()(TracedMask hit, const Vec3<Traced>& point, const Vec3<Traced>& normal, const Vec3<Traced>& velocity,
                    Traced seconds_after = endless) const {
        if (trace_ == nullptr) return;
        statement(*trace_, "if (@ && !touched) {", hit);
        statement(*trace_, "touched = true;");
        statement(*trace_, "contact.point = vec3(@, @, @);", point.x, point.y, point.z);
        statement(*trace_, "contact.normal = vec3(@, @, @);", normal.x, normal.y, normal.z);
        statement(*trace_, "contact.velocity = vec3(@, @, @);", velocity.x, velocity.y, velocity.z);
        statement(*trace_, "contact.seconds_after = @;", seconds_after);
        statement(*trace_, "}");
    }

private:
    Trace* trace_ = nullptr;
};

} // namespace sparkbone::detail
