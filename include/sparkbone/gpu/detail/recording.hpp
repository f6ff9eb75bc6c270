#pragma once

#include <sparkbone/gpu/detail/trace.hpp>

// Between the traced number types and their trace.
namespace sparkbone::detail {

template <class T>
concept TracedScalar = tracing<T> || std::same_as<T, TracedUint> || std::same_as<T, TracedMask>;

template <TracedScalar T>
inline constexpr ValueType type_of =
    tracing<T> ? ValueType::number : (std::same_as<T, TracedUint> ? ValueType::word : ValueType::truth);

template <TracedScalar T> Trace* trace_of(const T& value) { return Access::internals(value).trace; }

template <TracedScalar T> TypedValue typed(const T& value) { return {Access::internals(value), type_of<T>}; }
inline TypedValue typed(TypedValue value) { return value; }

template <class T>
concept TraceArgument = TracedScalar<T> || std::same_as<T, TypedValue>;

template <TracedScalar T> auto constant_of(const T& value) {
    const std::uint32_t word = Access::internals(value).word;
    if constexpr (tracing<T>) return bit_cast<float>(word);
    else if constexpr (std::same_as<T, TracedUint>) return word;
    else return word != 0;
}

template <TraceArgument... Arguments>
TraceValue add_operation(Trace& trace, ValueType type, const char* text, const Arguments&... arguments) {
    // In braces, constants are numbered from left to right.
    const Operand operands[3] = {trace.operand(typed(arguments))...};
    return trace.add(type, text, operands[0], operands[1], operands[2]);
}

/// A value that only the shader can work out.
template <TracedScalar T, TraceArgument... Arguments>
T expression(Trace& trace, const char* text, const Arguments&... arguments) {
    return Access::make<T>(add_operation(trace, type_of<T>, text, arguments...));
}

template <TraceArgument... Arguments> void statement(Trace& trace, const char* text, const Arguments&... arguments) {
    add_operation(trace, ValueType::none, text, arguments...);
}

/// What follows from constants alone is worked out by `fold`, once for all particles.
template <TracedScalar T, Object Fold, TracedScalar... Arguments>
T record(const char* text, Fold fold, const Arguments&... arguments) {
    Trace* trace = nullptr;
    ((trace = trace != nullptr ? trace : trace_of(arguments)), ...);
    return trace != nullptr ? expression<T>(*trace, text, arguments...) : T{fold(constant_of(arguments)...)};
}

} // namespace sparkbone::detail
