#pragma once

#include <sparkbone/io/detail/ufbx_baking.hpp>
#include <sparkbone/io/detail/ufbx_rig.hpp>

namespace sparkbone::detail {

/// Bakes one animation stack into a clip. ufbx evaluates its tangents, layers and pivots.
class UfbxClipReader {
public:
    UfbxClipReader(const ufbx_anim_stack& stack, const UfbxRig& rig, UfbxContext& context)
        : stack_(stack), rig_(rig), context_(context), budget_(context.budget) {}

    /// A stack that drives nothing gives no clip.
    Result<void> read() {
        const ufbx_scene& scene = context_.scene;
        SPARKBONE_DETAIL_TRY(list_drives());
        if (drives_.empty()) return {};
        SPARKBONE_DETAIL_TRY(context_.effort.spend(4 * (scene.nodes.count + rig_.shapes.size())));
        SPARKBONE_DETAIL_TRY(find_range());
        SPARKBONE_DETAIL_TRY(budget_.resize(still_scales_, scene.nodes.count));
        SPARKBONE_DETAIL_TRY(copy_name(view_of(stack_.name), desc_.name, budget_));
        for (const ufbx_node* node : scene.nodes)
            SPARKBONE_DETAIL_TRY(within(bake_node(*node), "node ", quoted(node->name)));
        for (std::size_t morph = 0; morph < rig_.shapes.size(); ++morph)
            SPARKBONE_DETAIL_TRY(within(bake_morph(morph), "blend shape '", excerpt(rig_.shapes[morph].name()), "'"));
        budget_.release(drives_);
        budget_.release(sources_);
        budget_.release(still_scales_);
        budget_.release(layer_weights_);
        SPARKBONE_DETAIL_TRY(copy_user_properties(stack_.props, context_.model.clip_extras, context_.model.clips.size(),
                                                  scene.anim_stacks.count, context_));
        return add_clip(context_.model, std::move(desc_), budget_);
    }

private:
    /// One curve of one layer on a property. It is null where the layer holds the property still.
    struct Drive {
        std::uint32_t element;
        bool is_scale;
        const ufbx_anim_curve* curve;

        bool operator<(const Drive& other) const { return element < other.element; }
    };

    static constexpr std::string_view transform_properties[] = {
        UFBX_Lcl_Translation, UFBX_Lcl_Rotation,   UFBX_Lcl_Scaling,   UFBX_RotationOrder, UFBX_PreRotation,
        UFBX_PostRotation,    UFBX_RotationOffset, UFBX_RotationPivot, UFBX_ScalingOffset, UFBX_ScalingPivot};

    static bool is_played(const ufbx_element& element, std::string_view property) {
        if (element.type == UFBX_ELEMENT_BLEND_CHANNEL) return property == UFBX_DeformPercent;
        if (element.type == UFBX_ELEMENT_ANIM_LAYER) return property == UFBX_Weight;
        return element.type == UFBX_ELEMENT_NODE &&
               std::count(std::begin(transform_properties), std::end(transform_properties), property) > 0;
    }

    /// Whether a property that is played takes its value from another object's.
    bool is_wired(const ufbx_element& element) {
        context_.effort.note(element.props.props.count / 8);
        return std::any_of(element.props.props.begin(), element.props.props.end(), [&](const ufbx_prop& it) {
            return (it.flags & UFBX_PROP_FLAG_CONNECTED) != 0 && is_played(element, view_of(it.name));
        });
    }

    Result<void> list_drives() {
        for (const ufbx_anim_layer* layer : stack_.layers) {
            for (const ufbx_anim_prop& driven : layer->anim_props) {
                const std::string_view property = view_of(driven.prop_name);
                const bool played = is_played(*driven.element, property);
                for (const ufbx_anim_curve* curve : driven.anim_value->curves) {
                    SPARKBONE_DETAIL_TRY(
                        context_.effort.spend(4 + (curve != nullptr ? curve->keyframes.count / 4 : 0)));
                    if (curve != nullptr && !varies(*curve)) curve = nullptr;
                    const std::uint32_t element = played ? driven.element->element_id : UFBX_NO_INDEX;
                    if (played || curve != nullptr)
                        SPARKBONE_DETAIL_TRY(budget_.push(drives_, {element, property == UFBX_Lcl_Scaling, curve}));
                    if (curve == nullptr) continue;
                    if (driven.element == &layer->element) SPARKBONE_DETAIL_TRY(budget_.push(layer_weights_, curve));
                    // Exporters repeat a blend shape's curve on its mesh, under the shape's name.
                    const ufbx_mesh* mesh = ufbx_as_mesh(driven.element);
                    if (!played && (mesh == nullptr || mesh->blend_deformers.count == 0))
                        context_.say("the animation of ", quoted(driven.prop_name), " on ",
                                     quoted(driven.element->name), " is dropped");
                }
            }
        }
        std::sort(drives_.begin(), drives_.end());
        return {};
    }

    /// A stack that gives none spans its keys.
    Result<void> find_range() {
        range_ = {stack_.time_begin, stack_.time_end};
        if (!(range_.end > range_.begin)) {
            std::optional<TimeRange> keyed;
            for (const Drive& drive : drives_) {
                if (drive.curve == nullptr) continue;
                const TimeRange own{drive.curve->min_time, drive.curve->max_time};
                keyed = keyed ? TimeRange{minimum(keyed->begin, own.begin), maximum(keyed->end, own.end)} : own;
            }
            range_ = keyed.value_or(TimeRange{range_.begin, range_.begin});
        }
        desc_.duration = static_cast<float>(range_.end - range_.begin);
        if (!is_finite(desc_.duration) || desc_.duration < 0) return error("its duration is ", desc_.duration);
        return {};
    }

    [[nodiscard]] std::span<const Drive> drives_of(const ufbx_element& element) const {
        const auto found = std::equal_range(drives_.begin(), drives_.end(), Drive{element.element_id, false, nullptr});
        return {found.first, found.second};
    }

    /// Notes that what is about to be baked depends on an object, or on its scale alone.
    void depend_on(const ufbx_element& element, bool scale_only) {
        const bool wired = is_wired(element);
        for (const Drive& drive : wired ? std::span<const Drive>{drives_} : drives_of(element)) {
            context_.effort.note(1);
            if ((wired || !scale_only || drive.is_scale) && listed_) listed_ = budget_.push(sources_, drive.curve);
        }
    }

    void note_evaluation(const ufbx_element& element) {
        context_.effort.note(12 + element.props.props.count / 4 + 4 * stack_.layers.count);
    }

    Transform transform_at(const ufbx_node& node, double time) {
        note_evaluation(node.element);
        return transform_of(ufbx_evaluate_transform(stack_.anim, &node, time));
    }

    glm::vec3 scale_at(const ufbx_node& node, double time) {
        constexpr std::uint32_t only_scale = UFBX_TRANSFORM_FLAG_EXPLICIT_INCLUDES | UFBX_TRANSFORM_FLAG_INCLUDE_SCALE;
        std::optional<glm::vec3>& still = still_scales_[node.typed_id];
        context_.effort.note(1);
        if (still) return *still;
        note_evaluation(node.element);
        const glm::vec3 scale = vector_of(ufbx_evaluate_transform_flags(stack_.anim, &node, time, only_scale).scale);
        const std::span<const Drive> drives = drives_of(node.element);
        const auto moves = [](const Drive& it) { return it.is_scale && it.curve != nullptr; };
        if (layer_weights_.empty() && std::none_of(drives.begin(), drives.end(), moves) && !is_wired(node.element))
            still = scale;
        return scale;
    }

    /// A key on every frame is an exporter's baking, and is left alone: between such keys, Euler angles that wrap would
    /// spin. But what `bends` is not straight even where its curves are.
    [[nodiscard]] KeySpacing spacing(bool bends) const {
        const double rate = context_.scene.settings.frames_per_second;
        const double frame = 1 / (rate >= 20 && rate <= 1000 ? rate : 30);
        return {frame, bends ? frame / 100 : 1.01 * frame};
    }

    Result<void> bake_node(const ufbx_node& node) {
        double now = 0;
        const auto scale_now = [&](const ufbx_node& it) { return scale_at(it, now); };
        const auto depend = [&](const ufbx_node& it) {
            context_.effort.note(2);
            depend_on(it.element, true);
            return glm::vec3{1};
        };
        rig_.joint_of(node, {}, depend);
        const bool follows_scales =
            std::any_of(sources_.begin(), sources_.end(), [](auto* it) { return it != nullptr; });
        depend_on(node.element, false);
        const auto is_set = [&](const char* name) {
            return vector_of(ufbx_find_vec3(&node.props, name, ufbx_zero_vec3)) != glm::vec3{0};
        };
        const bool has_pivot = is_set(UFBX_RotationPivot) || is_set(UFBX_ScalingPivot) || is_set(UFBX_ScalingOffset);
        KeySpacing keys = spacing(follows_scales || has_pivot);
        if (const float unit = node.parent != nullptr ? largest_scale(matrix_of(node.parent->node_to_world)) : 0;
            unit > 0 && rig_.size() > 0)
            keys.longest_way = rig_.size() / unit;
        SPARKBONE_DETAIL_TRY(bake_joint(rig_[node].joint, keys, [&](double time) {
            now = time;
            return rig_.joint_of(node, transform_at(node, time), scale_now);
        }));
        if (!rig_.is_split(node)) return {};
        UfbxRig::whole_scale(&node, depend);
        return bake_joint(rig_[node].scaled_joint, spacing(false), [&](double time) {
            now = time;
            return Transform{.scale = UfbxRig::whole_scale(&node, scale_now)};
        });
    }

    template <std::invocable<double> ValueAt>
    Result<void> bake_joint(std::size_t joint, const KeySpacing& spacing, ValueAt value_at) {
        Track tracks[] = {{joint, Channel::translation}, {joint, Channel::rotation}, {joint, Channel::scale}};
        return bake<Transform>(tracks, spacing, value_at, [&](float time, const Transform& value) {
            tracks[0].add_key(time, value.translation);
            tracks[1].add_key(time, value.rotation);
            tracks[2].add_key(time, value.scale);
        });
    }

    Result<void> bake_morph(std::size_t morph) {
        const UfbxShape& shape = rig_.shapes[morph];
        depend_on(shape.channel->element, false);
        Track track{morph, Channel::morph};
        const auto weight_at = [&](double time) {
            note_evaluation(shape.channel->element);
            context_.effort.note(shape.channel->keyframes.count);
            return shape.weight(ufbx_evaluate_blend_weight(stack_.anim, shape.channel, time));
        };
        return bake<float>({&track, 1}, spacing(shape.channel->keyframes.count > 1), weight_at,
                           [&](float time, float weight) { track.add_key(time, weight); });
    }

    /// The key times of the curves that `depend_on` has noted, which are then forgotten.
    Result<std::vector<double>> take_times() {
        KeyTimes times{range_, context_};
        for (const auto* curves : {&sources_, &layer_weights_})
            for (const ufbx_anim_curve* curve : *curves)
                if (curve != nullptr) SPARKBONE_DETAIL_TRY(times.add(*curve));
        sources_.clear();
        return times.finish();
    }

    /// Fills some tracks through `add_key` and moves them into the clip, unless the stack leaves them alone.
    template <Bakeable Value, std::invocable<double> ValueAt, std::invocable<float, const Value&> AddKey>
    Result<void> bake(std::span<Track> tracks, const KeySpacing& spacing, ValueAt& value_at, AddKey add_key) {
        SPARKBONE_DETAIL_TRY(listed_);
        if (sources_.empty()) return context_.effort.spend(1);
        SPARKBONE_DETAIL_GET(times, take_times());
        const auto keep = [&](double time, const Value& value) -> Result<void> {
            for (Track& track : tracks)
                if (const std::size_t size = track.times.size(); size == track.times.capacity())
                    SPARKBONE_DETAIL_TRY(reserve_keys(track, maximum(times.size(), 2 * size), budget_));
            add_key(static_cast<float>(time - range_.begin), value);
            return context_.effort.spend(1);
        };
        SPARKBONE_DETAIL_TRY(Baker<Value, ValueAt, decltype(keep)>{spacing, value_at, keep}.bake(times));
        budget_.release(times);
        for (Track& track : tracks) SPARKBONE_DETAIL_TRY(budget_.push(desc_.tracks, std::move(track)));
        return {};
    }

    const ufbx_anim_stack& stack_;
    const UfbxRig& rig_;
    UfbxContext& context_;
    Budget& budget_;
    std::vector<Drive> drives_;
    std::vector<const ufbx_anim_curve*> layer_weights_;
    std::vector<const ufbx_anim_curve*> sources_;
    std::vector<std::optional<glm::vec3>> still_scales_; // So that a long chain is not evaluated for each of its nodes.
    Result<void> listed_;                                // Whether `sources_` had room.
    TimeRange range_;
    ClipDesc desc_;
};

} // namespace sparkbone::detail
