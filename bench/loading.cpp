// Cooked files against the glTF files that they were made from, and against the least that any loader must do.
#include "assets.hpp"

#include <sparkbone/animation/compress.hpp>
#include <sparkbone/io/cooked.hpp>
#include <sparkbone/io/gltf.hpp>

#include <benchmark/benchmark.h>

#include <random>

namespace bench {
namespace {

using Bytes = std::vector<std::uint8_t>;

sb::Result<sb::Model> imported(const std::string& name) {
    return sb::load_gltf(CORPUS "/models/" + name, {.decode_images = false});
}

Bytes cooked(const std::string& name, bool compressed) {
    sb::Model model = *imported(name);
    for (sb::Clip& clip : model.clips) clip = compressed ? sb::compress(clip)->clip : clip;
    Bytes file = *sb::save_model(model);
    require_agreement("a cooked model", *sb::save_model(*sb::load_model(file)) == file ? 0 : 1, 0);
    return file;
}

struct TemporaryFile {
    std::filesystem::path path =
        std::filesystem::temp_directory_path() / ("sparkbone-" + std::to_string(std::random_device{}()));

    explicit TemporaryFile(const Bytes& bytes) {
        std::ofstream{path, std::ios::binary}.write(reinterpret_cast<const char*>(bytes.data()),
                                                    static_cast<std::streamsize>(bytes.size()));
    }
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;
    ~TemporaryFile() { std::filesystem::remove(path); }
};

void require_loaded(const sb::Result<sb::Model>& model) { require_agreement("loading", model ? 0 : 1, 0); }

void add_loads(const std::string& label, const std::string& name) {
    add(label + ", glTF", [name] { return Work{[name] { require_loaded(imported(name)); }}; });
    add(label + ", cooked file", [name] {
        return work_on(std::make_shared<TemporaryFile>(cooked(name, false)), 1,
                       [](const TemporaryFile& file) { require_loaded(sb::load_model(file.path)); });
    });
    for (const bool compressed : {false, true}) {
        const std::string kind = label + (compressed ? ", compressed" : "");
        auto file = std::make_shared<Bytes>();
        const auto made = [=] {
            if (file->empty()) *file = cooked(name, compressed);
            return file;
        };
        add(kind + ", cooked",
            [made] { return work_on(made(), 1, [](const Bytes& bytes) { require_loaded(sb::load_model(bytes)); }); });
        add(kind + ", copy", [made] {
            return work_on(made(), 1, [](Bytes copy) {
                benchmark::DoNotOptimize(copy.data());
                benchmark::DoNotOptimize(sb::detail::ContentHash{}.add(copy).value());
            });
        });
    }
}

const Registration registration{[] {
    if (!std::filesystem::exists(CORPUS "/models")) return;
    add_loads("Knight", "Knight.glb");
    add_loads("library", "AnimationLibrary_Godot_Standard.gltf");
}};

} // namespace
} // namespace bench
