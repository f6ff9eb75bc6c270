#pragma once

#include <sparkbone/io/detail/c_locale.hpp>
#include <sparkbone/io/detail/fbx_records.hpp>
#include <sparkbone/io/detail/files.hpp>
#include <sparkbone/io/detail/ufbx_context.hpp>

#include <memory>
#include <new>

// Has ufbx parse a file, within a load's budget.
namespace sparkbone::detail {

using UfbxScene = std::unique_ptr<ufbx_scene, decltype(&ufbx_free_scene)>;

/// The budget must outlive what is allocated.
inline ufbx_allocator_opts counted_allocator(Budget& budget) {
    ufbx_allocator_opts options{};
    options.allocator.user = &budget;
    options.allocator.alloc_fn = [](void* user, std::size_t size) {
        return static_cast<Budget*>(user)->spend(size, 1) ? ::operator new(size, std::nothrow) : nullptr;
    };
    options.allocator.free_fn = [](void* user, void* block, std::size_t size) {
        static_cast<Budget*>(user)->refund(size, 1);
        ::operator delete(block);
    };
    return options;
}

inline Error over_budget(const char* doing, const LoadLimits& limits) {
    return error(doing, " takes the model over the limit of ", limits.max_decoded_bytes,
                 " (LoadLimits::max_decoded_bytes)");
}

inline Error refusal_of(const ufbx_error& failure, std::string_view file, std::uint64_t bytes_read) {
    if (file.starts_with("glTF")) return Error{"this is glTF; use load_gltf"};
    const bool cut = failure.type == UFBX_ERROR_TRUNCATED_FILE;
    if (failure.type == UFBX_ERROR_UNRECOGNIZED_FILE_FORMAT || (cut && file.find("FBX") == std::string_view::npos))
        return Error{"this is not an FBX file"};
    if (cut) return Error{"the file is cut short"};
    if (failure.type == UFBX_ERROR_UNKNOWN)
        return error("it is damaged or cut short; ufbx stopped near byte ", bytes_read);
    const std::string info = excerpt({failure.info, failure.info_length});
    return error("ufbx cannot read it: ", view_of(failure.description), info.empty() ? "" : ": ", info);
}

/// ufbx takes the end of a text file for the end of whatever is open, and gives what it has so far.
inline Result<void> check_text_is_whole(std::string_view text, std::uint32_t version) {
    FbxRecord root = FbxRecord::root_of(text);
    bool has_links = version < 6000;
    while (const std::optional<FbxRecord> section = root.take_child()) {
        if (section->is_unclosed) return error("the file is cut short, inside its ", excerpt(section->name));
        has_links = has_links || (section->name == "Connections" && section->body.data() != nullptr);
    }
    return has_links ? Result<void>{} : Error{"the file is cut short, before its Connections"};
}

inline Result<UfbxScene> parse_with_ufbx(Bytes file, const LoadLimits& limits, Budget& budget) {
    SPARKBONE_DETAIL_TRY(check_content(file, limits));
    std::string storage;
    SPARKBONE_DETAIL_GET(content, decode_text(file, storage, budget));
    std::uint64_t bytes_read = 0;
    ufbx_load_opts options{};
    options.temp_allocator = options.result_allocator = counted_allocator(budget);
    options.file_format = UFBX_FILE_FORMAT_FBX;
    options.generate_missing_normals = true;
    options.normalize_normals = true;
    options.normalize_tangents = true;
    options.use_blender_pbr_material = true;
    options.node_depth_limit = static_cast<std::uint32_t>(minimum<std::size_t>(limits.max_hierarchy_depth, 1U << 30U));
    options.progress_interval_hint = 256;
    options.progress_cb.user = &bytes_read;
    options.progress_cb.fn = [](void* user, const ufbx_progress* progress) {
        *static_cast<std::uint64_t*>(user) = progress->bytes_read;
        return UFBX_PROGRESS_CONTINUE;
    };
    ufbx_error failure{};
    const ScopedCLocale plain; // Some versions of ufbx call strtod.
    UfbxScene scene{ufbx_load_memory(content.data(), content.size(), &options, &failure), &ufbx_free_scene};
    if (budget.has_refused()) return over_budget("parsing it", limits);
    if (failure.type == UFBX_ERROR_NODE_DEPTH_LIMIT)
        SPARKBONE_DETAIL_TRY(check_hierarchy(0, limits.max_hierarchy_depth + 1, limits));
    if (!scene) return refusal_of(failure, content, bytes_read);
    if (scene->metadata.ascii) SPARKBONE_DETAIL_TRY(check_text_is_whole(content, scene->metadata.version));
    budget.release(storage);
    return scene;
}

} // namespace sparkbone::detail
