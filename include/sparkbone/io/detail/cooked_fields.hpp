#pragma once

#include <sparkbone/animation/model.hpp>
#include <sparkbone/core/detail/transfer.hpp>
#include <sparkbone/io/detail/budget.hpp>
#include <sparkbone/io/detail/material_mappings.hpp>

// The fields of each section of a cooked file, listed once for both writing and reading. A section grows only at its
// end, and docs/formats.md follows this file.
namespace sparkbone::detail {

/// Enough of a rig to tell whether another is the same, and if not why.
struct RigSignature {
    std::uint64_t content_id = 0;
    std::size_t joints = 0;
    std::uint32_t hierarchy = 0;

    static RigSignature of(const Rig& rig) { return {rig.content_id(), rig.size(), data_of(rig).fingerprint}; }
};

class CookedFields : public Transfer {
public:
    explicit CookedFields(std::span<std::uint8_t> out) : Transfer(out) {}
    CookedFields(Bytes in, Budget& budget) : Transfer(in, Mode::restore), budget_(&budget) {}

    void visit(RigSignature& rig) {
        fixed(rig.content_id);
        value(rig.joints);
        fixed(rig.hierarchy);
    }

    void visit(RigDesc& rig) {
        list(rig.joints, [&](JointDesc& joint) {
            array(joint.name);
            index(joint.parent);
            value(joint.rest);
        });
        list(rig.morphs, [&](MorphDesc& morph) {
            array(morph.name);
            values(morph.joint, morph.rest);
        });
    }

    /// What has no section of its own.
    void visit(Model& model) {
        values(model.conventions.meters_per_unit, model.conventions.up);
        list(model.source_nodes, [&](std::size_t& node) { index(node); });
        for (std::vector<std::string>* texts : {&model.warnings, &model.joint_extras, &model.clip_extras})
            list(*texts, [&](std::string& text) { array(text); });
        array(model.scene_extras);
        array(model.extras);
    }

    void visit(SpringDesc& springs) {
        list(springs.chains, [&](SpringChain& chain) {
            array(chain.name);
            list(chain.joints,
                 [&](SpringJoint& it) { values(it.joint, it.stiffness, it.drag, it.radius, it.gravity); });
            list(chain.colliders, [&](std::size_t& collider) { value(collider); });
            index(chain.center);
            value(chain.tip);
        });
        list(springs.colliders, [&](SpringCollider& it) {
            between(it.shape, SpringShape::sphere, SpringShape::plane, "a spring collider's shape");
            index(it.joint);
            values(it.offset, it.tail, it.normal, it.radius, it.inside, it.in_world);
        });
    }

    void visit(Skin& skin) {
        array(skin.name);
        list(skin.joints, [&](std::size_t& joint) { value(joint); });
        array(skin.inverse_binds);
    }

    void visit(Mesh& mesh) {
        arrays(mesh.name, mesh.extras);
        values(mesh.joint, mesh.primitive, mesh.skin, mesh.influences, mesh.first_morph, mesh.visible);
        index(mesh.material);
        arrays(mesh.positions, mesh.normals, mesh.tangents, mesh.uvs, mesh.second_uvs, mesh.colors, mesh.indices,
               mesh.joints, mesh.weights);
        list(mesh.morph_targets,
             [&](MorphTarget& target) { arrays(target.positions, target.normals, target.tangents); });
    }

    void visit(Material& it) {
        arrays(it.name, it.extras);
        between(it.alpha_mode, AlphaMode::opaque, AlphaMode::blend, "its alpha mode");
        values(it.base_color, it.alpha_cutoff, it.metallic, it.roughness, it.normal_scale, it.occlusion_strength,
               it.emissive, it.double_sided, it.unlit);
        for (const auto image : material_images) index(it.*image);
        for (const auto member : material_mappings) {
            Mapping& mapping = it.*member;
            Sampler& sampler = mapping.sampler;
            for (Wrap* wrap : {&sampler.wrap_u, &sampler.wrap_v})
                between(*wrap, Wrap::repeat, Wrap::mirror, "a wrap mode");
            for (Filter* filter : {&sampler.magnify, &sampler.minify, &sampler.between_mipmaps})
                between(*filter, Filter::linear, Filter::nearest, "a filter");
            values(sampler.mipmaps, mapping.second_uvs);
            unless(mapping.transform, glm::mat3{1});
        }
    }

    void visit(Image& image) {
        arrays(image.name, image.uri, image.encoded, image.pixels);
        for (std::size_t* side : {&image.width, &image.height}) between(*side, 0, 1U << 30U, "its size");
        require(image.pixels.empty() || image.pixels.size() == std::uint64_t{4} * image.width * image.height,
                "its pixels are not those of its size");
    }

protected:
    template <StoredNumber T> void fixed(T& field) {
        const T stored = word(field);
        if (restoring()) field = stored;
    }

    /// Saves a list's length, or makes room for the one that is stored, whose items take at least `least_bytes` each.
    template <Growable List> std::size_t length(List& items, std::size_t least_bytes) {
        const std::size_t count = exchange(items.size());
        if (saving() || !require(count <= unread() / least_bytes, "a list is longer than its section"))
            return saving() ? count : 0;
        const Result<void> room = budget_->reserve(items, count);
        return require(static_cast<bool>(room), room.error().message) ? count : 0;
    }

    template <Object T, std::invocable<T&> Each> void list(std::vector<T>& items, Each each) {
        if (const std::size_t count = length(items, 1); !saving()) items.resize(count);
        for (T& item : items) each(item);
    }

    template <StoredValue T> static constexpr std::size_t stored_size() {
        if constexpr (StoredNumber<T>) return sizeof(T);
        else if constexpr (std::same_as<T, glm::mat4>) return 16 * sizeof(float);
        else return length_of_vec<T> * sizeof(float);
    }

    /// A text, or numbers at their full width.
    template <Growable List> void array(List& items) {
        using T = typename List::value_type;
        const std::size_t count = length(items, stored_size<T>());
        if constexpr (sizeof(T) != stored_size<T>()) {
            // GLM has been told to pad its vectors.
            if (!saving()) items.resize(count);
            for (T& item : items) value(item);
        } else if (const Bytes stored = raw(items.data(), count * sizeof(T)); !saving() && !stored.empty()) {
            items.resize(count);
            std::memcpy(static_cast<void*>(items.data()), stored.data(), stored.size());
        }
    }
    template <Growable... Lists> void arrays(Lists&... lists) { (array(lists), ...); }

private:
    Budget* budget_ = nullptr;
};

} // namespace sparkbone::detail
