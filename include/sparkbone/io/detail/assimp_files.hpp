#pragma once

#include <sparkbone/io/detail/files.hpp>
#include <sparkbone/io/detail/ogre_material.hpp>

#include <assimp/IOSystem.hpp>
#include <assimp/MemoryIOWrapper.h>

#include <map>

namespace sparkbone::detail {

/// Serves Assimp its files, so that the same limits and folder rule hold as for the other loaders.
class AssimpFiles final : public Assimp::IOSystem {
public:
    AssimpFiles(std::string name, std::string_view content, const Neighbours& neighbours, Budget& budget,
                std::string& missing_skeleton)
        : name_(std::move(name)), content_(content), neighbours_(neighbours), budget_(budget),
          missing_skeleton_(missing_skeleton) {}

    bool Exists(const char* name) const override { return find(name).has_value(); }
    [[nodiscard]] char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* name, const char*) override {
        const std::optional<std::string_view> found = find(name);
        return found ? new Assimp::MemoryIOStream{reinterpret_cast<const std::uint8_t*>(found->data()), found->size()}
                     : nullptr;
    }
    void Close(Assimp::IOStream* stream) override { delete stream; }

private:
    struct File {
        ByteVector bytes;
        std::string script{}; // In place of the bytes, for an OGRE material.

        [[nodiscard]] std::string_view content() const { return script.empty() ? as_chars(bytes) : script; }
    };

    std::optional<std::string_view> find(std::string name) const {
        if (name.starts_with("./")) name.erase(0, 2);
        if (name == name_) return content_;
        if (const auto known = files_.find(name); known != files_.end()) return known->second.content();
        Result<File> file = read(name);
        if (lower_case(name).find(".skeleton") != std::string::npos && (file || missing_skeleton_.empty()))
            missing_skeleton_ = file ? "" : file.error().message;
        if (!file) return std::nullopt;
        return files_.emplace(name, std::move(*file)).first->second.content();
    }

    Result<File> read(const std::string& name) const {
        SPARKBONE_DETAIL_GET(bytes, neighbours_.read(name));
        if (!name.ends_with(".material")) return File{std::move(bytes)};
        std::string decoded;
        SPARKBONE_DETAIL_GET(text, decode_text(bytes, decoded, budget_));
        SPARKBONE_DETAIL_GET(script, without_locale(text, budget_));
        budget_.release(decoded);
        budget_.release(bytes);
        return File{{}, std::move(script)};
    }

    std::string name_;
    std::string_view content_;
    const Neighbours& neighbours_;
    Budget& budget_;
    std::string& missing_skeleton_;
    mutable std::map<std::string, File> files_;
};

} // namespace sparkbone::detail
