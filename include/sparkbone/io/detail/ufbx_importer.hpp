#pragma once

#include <sparkbone/io/detail/ufbx_clips.hpp>
#include <sparkbone/io/detail/ufbx_meshes.hpp>

namespace sparkbone::detail {

inline Conventions conventions_of(const ufbx_scene_settings& settings) {
    Conventions conventions{non_negative(static_cast<float>(settings.unit_meters))};
    const auto axis = static_cast<glm::length_t>(settings.axes.up); // +X, -X, +Y and so on.
    if (settings.axes.up != UFBX_COORDINATE_AXIS_UNKNOWN) conventions.up[axis / 2] = axis % 2 == 0 ? 1.0f : -1.0f;
    return conventions;
}

/// Whether it is one of MotionBuilder's views, or the camera or light that Blender starts every scene with.
inline bool is_editors_own(const ufbx_element* it) {
    if (it->instances.count == 0 || (it->type != UFBX_ELEMENT_CAMERA && it->type != UFBX_ELEMENT_LIGHT)) return false;
    const std::string_view name = view_of(it->instances[0]->name);
    const ufbx_exporter exporter = it->scene->metadata.exporter;
    const bool blender = exporter == UFBX_EXPORTER_BLENDER_BINARY || exporter == UFBX_EXPORTER_BLENDER_ASCII;
    return name.starts_with("Producer ") || (blender && (name == "Camera" || name == "Light" || name == "Lamp"));
}

/// What ufbx had to mend, and the kinds of object that a model has no place for.
inline void warn_of_dropped_objects(UfbxContext& context) {
    const ufbx_scene& scene = context.scene;
    for (const ufbx_warning& it : scene.metadata.warnings) {
        const std::string_view name =
            it.element_id < scene.elements.count ? view_of(scene.elements[it.element_id]->name) : "";
        // Editors keep bytes of their own in strings, so only a spoiled name matters.
        if (it.type == UFBX_WARNING_BAD_UNICODE && name.find("\xef\xbf\xbd") == std::string_view::npos) continue;
        context.say("ufbx: ", excerpt(view_of(it.description)),
                    name.empty() ? "" : concat(", in '", excerpt(name), "'"));
    }
    constexpr std::pair<ufbx_element_type, const char*> kinds[] = {
        {UFBX_ELEMENT_CAMERA, "cameras keep only their nodes"},
        {UFBX_ELEMENT_LIGHT, "lights keep only their nodes"},
        {UFBX_ELEMENT_LINE_CURVE, "lines keep only their nodes"},
        {UFBX_ELEMENT_NURBS_CURVE, "NURBS curves keep only their nodes"},
        {UFBX_ELEMENT_NURBS_SURFACE, "NURBS surfaces keep only their nodes"},
        {UFBX_ELEMENT_PROCEDURAL_GEOMETRY, "procedural shapes keep only their nodes"},
        {UFBX_ELEMENT_LOD_GROUP, "levels of detail are all loaded, and all visible"},
        {UFBX_ELEMENT_CONSTRAINT, "constraints are not applied; bake them into the animation"},
        {UFBX_ELEMENT_AUDIO_CLIP, "sounds are dropped"}};
    for (const auto& kind : kinds) {
        const ufbx_element_list& all = scene.elements_by_type[kind.first];
        if (!std::all_of(all.begin(), all.end(), is_editors_own)) context.say("its ", kind.second);
    }
    for (const ufbx_skin_cluster* cluster : scene.skin_clusters)
        if (cluster->bone_node == nullptr && cluster->num_weights > 0)
            context.say("the skin weights of ", quoted(cluster->name), " are dropped, since they have no bone");
    for (const ufbx_mesh* mesh : scene.meshes)
        if (mesh->instances.count == 0) context.say("mesh ", quoted(mesh->name), " is on no node and is dropped");
}

inline Result<Model> import_with_ufbx(Bytes file, const LoadOptions& options,
                                      std::optional<std::filesystem::path> folder) {
    Budget budget{options.limits};
    SPARKBONE_DETAIL_GET(scene, parse_with_ufbx(file, options.limits, budget));
    UfbxContext context{*scene, options.limits, budget, {file.size(), options.limits}};
    Model& model = context.model;
    model.conventions = conventions_of(scene->settings);
    warn_of_dropped_objects(context);
    SPARKBONE_DETAIL_TRY(copy_user_properties(scene->metadata.scene_props, model.scene_extras, context));
    UfbxRig rig;
    SPARKBONE_DETAIL_TRY(rig.read(context));
    UfbxMaterials materials{context};
    SPARKBONE_DETAIL_TRY(materials.read());
    for (const UfbxRig::Placement& it : rig.placements)
        SPARKBONE_DETAIL_TRY(within(UfbxMeshReader{it, rig, context}.read(materials), "mesh ", quoted(it.node->name)));
    for (const ufbx_anim_stack* stack : scene->anim_stacks)
        SPARKBONE_DETAIL_TRY(within(UfbxClipReader{*stack, rig, context}.read(), "clip ", quoted(stack->name)));
    if (!model.clip_extras.empty()) model.clip_extras.resize(model.clips.size());
    SPARKBONE_DETAIL_TRY(finish_meshes(model, budget));
    // A model can do without its images, so they get only what is left.
    materials.read_images(Neighbours{options, std::move(folder), budget});
    return std::move(model);
}

} // namespace sparkbone::detail
