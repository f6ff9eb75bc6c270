#pragma once

#include <cstdint>
#include <cstring>
#include <locale>
#include <sstream>
#include <string>
#include <variant>
#include <vector>

namespace test {

// One record of an FBX 7.4 file, which it writes as text or as binary.
struct FbxRecord {
    using Value = std::variant<std::int32_t, std::int64_t, double, std::string, std::vector<std::int32_t>,
                               std::vector<std::int64_t>, std::vector<float>, std::vector<double>>;

    std::string name;
    std::vector<Value> values{};
    std::vector<FbxRecord> children{};

    // The file whose top-level records are this one's children.
    [[nodiscard]] std::string file(bool binary) const {
        std::string out =
            binary ? std::string{"Kaydara FBX Binary  \0\x1a\0\xe8\x1c\0\0", 27} : "; FBX 7.4.0 project file\n";
        for (const FbxRecord& child : children) binary ? child.write_binary(out) : child.write_text(out);
        return binary ? out + std::string(end_mark, '\0') : out;
    }

private:
    static constexpr std::size_t end_mark = 13;

    template <class T>
        requires std::is_arithmetic_v<T>
    static std::string raw(T value) {
        return {reinterpret_cast<const char*>(&value), sizeof value};
    }
    static std::string word(std::size_t value) { return raw(static_cast<std::uint32_t>(value)); }

    void write_binary(std::string& out) const {
        std::string fields;
        for (const Value& value : values) {
            fields += "ILDSilfd"[value.index()];
            std::visit(
                [&]<class T>(const T& it) {
                    if constexpr (std::is_arithmetic_v<T>) {
                        fields += raw(it);
                    } else {
                        fields += word(it.size());
                        if (!std::is_same_v<T, std::string>) fields += word(0) + word(it.size() * sizeof it[0]);
                        for (const auto item : it) fields += raw(item);
                    }
                },
                value);
        }
        const std::size_t start = out.size();
        out += word(0) + word(values.size()) + word(fields.size()) + static_cast<char>(name.size()) + name + fields;
        for (const FbxRecord& child : children) child.write_binary(out);
        if (!children.empty()) out.append(end_mark, '\0');
        out.replace(start, 4, word(out.size()));
    }

    void write_text(std::string& out) const {
        std::ostringstream line;
        line.imbue(std::locale::classic());
        line.precision(9);
        line << name << ": ";
        for (const Value& value : values) {
            if (&value != values.data()) line << ", ";
            std::visit(
                [&]<class T>(const T& it) {
                    if constexpr (std::is_arithmetic_v<T>) {
                        line << it;
                    } else if constexpr (std::is_same_v<T, std::string>) {
                        line << '"' << it << '"';
                    } else {
                        line << '*' << it.size() << " { a: ";
                        for (std::size_t i = 0; i < it.size(); ++i) line << (i > 0 ? "," : "") << it[i];
                        line << " }";
                    }
                },
                value);
        }
        out += line.str() + (children.empty() ? "\n" : " {\n");
        for (const FbxRecord& child : children) child.write_text(out);
        if (!children.empty()) out += "}\n";
    }
};

} // namespace test
