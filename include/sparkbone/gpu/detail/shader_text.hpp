#pragma once

#include <sparkbone/core/detail/content_hash.hpp>
#include <sparkbone/core/detail/messages.hpp>
#include <sparkbone/gpu/detail/kernel_glsl.hpp>
#include <sparkbone/gpu/detail/trace.hpp>

// From a trace to GLSL. Only the library's own text and whole numbers go into it.
namespace sparkbone::detail {

/// Any more constants are read from the table at `args.w`, since a uniform block may be as small as 16 kB.
inline constexpr std::size_t most_uniforms = 4096 - sizeof(DispatchHeader) / 4;

inline gpu::Shader make_shader(std::uint32_t threads, std::size_t uniforms, std::string_view body) {
    const std::string array = uniforms > 0 ? concat("    uvec4 k[", divide_up(uniforms, 4), "];\n") : "";
    std::string glsl = concat("#version 430\nlayout(local_size_x = ", threads,
                              ") in;\nlayout(std140, binding = 0) uniform Constants {\n"
                              "    uint capacity, room, columns, max_events;\n    uvec4 args;\n",
                              array, "};\n", common_glsl, body);
    return {ContentHash{}.add_text(glsl).value(), std::move(glsl)};
}

inline std::string operand_text(Operand operand) {
    const std::uint32_t index = operand.index();
    if (operand.source() == Operand::result) return concat("v", index);
    std::string word = operand.source() == Operand::row ? concat("tables[row", operand.depth(), " + ", index, "u]")
                       : index < most_uniforms          ? concat("k[", index / 4, "][", index % 4, "]")
                                                        : concat("tables[args.w + ", index - most_uniforms, "u]");
    if (operand.type() == ValueType::word) return word;
    return concat(operand.type() == ValueType::number ? "uintBitsToFloat(" : "bool(", word, ")");
}

/// Whether each operation leads to a statement. Most of a particle's columns are loaded and never used.
inline std::vector<bool> used_operations(std::span<const Operation> operations) {
    std::vector<bool> used(operations.size());
    for (std::size_t i = operations.size(); i-- > 0;) {
        if (!used[i] && operations[i].type != ValueType::none) continue;
        used[i] = true;
        const Operand* next = operations[i].arguments;
        for (const char letter : std::string_view{operations[i].text}) {
            if (letter == '@' && next->source() == Operand::result && next->index() < i) used[next->index()] = true;
            if (letter == '@' || letter == '#') ++next;
        }
    }
    return used;
}

/// Floats are `precise`, so that a driver rounds them as the CPU does.
inline gpu::Shader make_shader(const Trace& trace, const KernelFrame& frame) {
    constexpr const char* types[] = {"precise float", "uint", "bool"};
    const std::vector<bool> used = used_operations(trace.operations);
    std::string body = concat(frame.before, "\nvoid traced(uint particle) {\n");
    std::size_t depth = 1;
    for (std::size_t i = 0; i < used.size(); ++i) {
        if (!used[i]) continue;
        const Operation& operation = trace.operations[i];
        const std::string_view text = operation.text;
        const bool has_value = operation.type != ValueType::none;
        if (text == "}") --depth;
        body.append(4 * depth, ' ');
        if (has_value) body += concat(types[static_cast<std::size_t>(operation.type)], " v", i, " = ");
        const Operand* next = operation.arguments;
        for (const char letter : text) {
            if (letter == '@') body += operand_text(*next++);
            else if (letter == '#') body += concat(next++->index());
            else body += letter;
        }
        body += has_value ? ";\n" : "\n";
        if (text.back() == '{') ++depth;
    }
    return make_shader(group_size, minimum(trace.constants.size(), most_uniforms),
                       concat(body, "}\n", frame.after, frame.main));
}

} // namespace sparkbone::detail
