#pragma once

#include <sparkbone/core/detail/list.hpp>
#include <sparkbone/core/lanes.hpp>

#include <span>

// What a functor does, recorded as lines of GLSL. Its constants are kept apart, so that they can change freely.
namespace sparkbone::detail {

class Trace;

enum class ValueType : std::uint32_t { number, word, truth, none };

/// The result of an operation, or with no trace the bits of a constant.
struct TraceValue {
    Trace* trace;
    std::uint32_t word;
};

/// Where an operation finds one of its arguments.
struct Operand {
    enum Source : std::uint32_t { result, uniform, row }; // A row is the constants of one turn of a loop.

    std::uint32_t bits;

    static Operand of(Source from, ValueType kind, std::uint32_t loop, std::size_t number) {
        return {from << 30U | static_cast<std::uint32_t>(kind) << 28U | (loop & 15U) << 24U |
                (static_cast<std::uint32_t>(number) & 0xffffffU)};
    }
    [[nodiscard]] Source source() const { return static_cast<Source>(bits >> 30U); }
    [[nodiscard]] ValueType type() const { return static_cast<ValueType>(bits >> 28U & 3U); }
    [[nodiscard]] std::uint32_t depth() const { return bits >> 24U & 15U; }
    [[nodiscard]] std::uint32_t index() const { return bits & 0xffffffU; }
};

/// In its text, `@` stands for the next argument, and `#` for that argument's index as a plain number. It has no
/// padding, so that traces compare as bytes.
struct Operation {
    const char* text;
    Operand arguments[3];
    ValueType type;
};

struct TypedValue {
    TraceValue value;
    ValueType type;
};

class Trace {
public:
    static constexpr std::size_t most_operations = 50000;

    explicit Trace(const Allocator& allocator)
        : operations(allocator), constants(allocator), tables(allocator), known_tables_(allocator) {}

    /// Starts another functor. The tables are those of all that run together.
    void begin() {
        operations.clear();
        constants.clear();
        known_tables_.clear();
        depth = 0;
        row_start = 0;
    }

    /// A loop that waits for `any` or `all` never ends by itself, so from here on they give way.
    [[nodiscard]] bool too_long() const { return operations.size() >= most_operations; }

    SPARKBONE_DETAIL_OUT_OF_LINE TraceValue add(ValueType type, const char* text, Operand a = {}, Operand b = {},
                                                Operand c = {}) {
        if (too_long()) return {this, 0};
        operations.emplace_back() = {text, {a, b, c}, type};
        return {this, static_cast<std::uint32_t>(operations.size() - 1)};
    }

    /// Constants are never merged by value, or the shader would change whenever two came to differ.
    SPARKBONE_DETAIL_OUT_OF_LINE Operand constant(std::uint32_t word, ValueType type) {
        constants.push_back(word);
        return Operand::of(depth > 0 ? Operand::row : Operand::uniform, type, depth, constants.size() - 1 - row_start);
    }
    Operand operand(const TypedValue& argument) {
        if (argument.value.trace == nullptr) return constant(argument.value.word, argument.type);
        return Operand::of(Operand::result, ValueType::number, 0, argument.value.word);
    }

    /// A number that is part of the shader's text, for a `#`.
    TypedValue literal(std::size_t number) { return {{this, static_cast<std::uint32_t>(number)}, ValueType::none}; }

    /// Returns the word at which these are in the tables. A table that is looked up several times is copied once.
    std::uint32_t add_table(const void* words, std::size_t count) {
        for (const KnownTable& known : known_tables_)
            if (known.address == words && known.count == count &&
                std::memcmp(&tables[known.first], words, count * sizeof(float)) == 0)
                return known.first;
        const auto first = static_cast<std::uint32_t>(tables.size());
        tables.resize(tables.size() + count);
        std::memcpy(&tables[first], words, count * sizeof(float));
        known_tables_.push_back({words, count, first});
        return first;
    }

    List<Operation> operations;
    List<std::uint32_t> constants;
    List<std::uint32_t> tables;
    std::uint32_t depth = 0;   // Of the loops with rows.
    std::size_t row_start = 0; // Among the constants.

private:
    struct KnownTable {
        const void* address;
        std::size_t count;
        std::uint32_t first;
    };

    List<KnownTable> known_tables_;
};

} // namespace sparkbone::detail
