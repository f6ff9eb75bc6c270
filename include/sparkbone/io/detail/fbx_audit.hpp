#pragma once

#include <sparkbone/io/detail/fbx_curve_summary.hpp>
#include <sparkbone/io/detail/fbx_pivot_table.hpp>

namespace sparkbone::detail {

/// Warns of what an FBX file uses that Assimp misreads, once for each kind, with the first object that has it.
class FbxAudit {
public:
    FbxAudit(const FbxDocument& document, Model& model, Budget& budget)
        : document_(document), model_(model), budget_(budget), curves_(budget) {}

    /// The model has its meshes.
    Result<void> run() {
        SPARKBONE_DETAIL_TRY(budget_.resize(nodes_, document_.objects.size()));
        for (const Object& it : document_.objects) {
            if (&it != document_.objects.data() && (&it - 1)->id == it.id) misread("objects that share an id", it);
            if (it.is("AnimationStack")) SPARKBONE_DETAIL_TRY(check_stack(it));
            if (it.is("Geometry")) check_geometry(it);
            if (it.is("Deformer")) SPARKBONE_DETAIL_TRY(check_deformer(it));
            if (it.is("Constraint") && it.kind != "Character") dropped("constraints are not applied", it);
            if (it.is("Texture") && (it.number("WrapModeU", 0) != 0 || it.number("WrapModeV", 0) != 0))
                misread("clamped textures", it);
        }
        check_mesh_count();
        return check_nodes();
    }

private:
    using Object = FbxDocument::Object;
    using Link = FbxDocument::Link;

    /// What clips and skins do with a node.
    struct Use {
        bool by_name = false;
        bool has_mesh = false;
        bool scaled = false;
        bool unevenly = false;

        void note_scale(const glm::vec3& scale) {
            scaled = scaled || largest_abs(scale - 1.0f) > 1e-4f;
            unevenly = unevenly || largest_abs(scale - scale.x) > 1e-4f * std::abs(scale.x);
        }
    };

    bool is_first(std::string_view kind) {
        if (std::find(said_.begin(), said_.end(), kind) != said_.end()) return false;
        said_.push_back(kind);
        return true;
    }
    static std::string place(const Object& it) { return concat("'", excerpt(to_valid_utf8(it.name)), "'"); }
    void misread(const char* kind, const Object& where) {
        if (is_first(kind)) warn(model_, concat("Assimp misreads ", kind, ", as in ", place(where), "; use load_fbx"));
    }
    /// `load_fbx` does no better.
    void dropped(const char* what, const Object& where) {
        if (is_first(what)) warn(model_, concat(what, ", as in ", place(where)));
    }

    [[nodiscard]] std::size_t count_in(const Object& owner, std::string_view kind) const {
        const std::span<const Link> links = document_.links_to(&owner);
        return static_cast<std::size_t>(
            std::count_if(links.begin(), links.end(), [&](const Link& it) { return it.from->kind == kind; }));
    }

    Result<void> check_stack(const Object& stack) {
        // Any other value than 127 stands for the shorter tick of newer files.
        const std::optional<FbxFields::Value> tick =
            document_.header.child("OtherFlags").child("TCDefinition").fields.take();
        if (tick && tick->whole != 127 && document_.header.child("FBXHeaderVersion").fields.next().whole >= 1004)
            misread("the newer unit of time", stack);
        bool first = true;
        for (const Link& layer : document_.links_to(&stack)) {
            if (!layer.from->is("AnimationLayer")) continue;
            for (const Link& curves : document_.links_to(layer.from)) {
                if (!curves.from->is("AnimationCurveNode")) continue;
                for (const Link& target : document_.links_from(*curves.from)) {
                    if (target.to == nullptr || target.property.empty()) continue;
                    if (!first) misread("animation layers", stack);
                    SPARKBONE_DETAIL_TRY(check_curves(target, stack));
                }
            }
            first = false;
        }
        return {};
    }

    /// The curves, one for each axis, on one property of an object.
    Result<void> check_curves(const Link& target, const Object& stack) {
        const Object& object = *target.to;
        const bool is_scale = target.property == "Lcl Scaling";
        const bool is_played =
            object.is("Model") ? target.property.starts_with("Lcl ") : target.property == "DeformPercent";
        const auto pivot = object.is("Model") ? FbxPivotTable::member_named(target.property) : nullptr;
        const glm::vec3 rest =
            object.vector(target.property, pivot != nullptr ? FbxPivots{}.*pivot : glm::vec3{is_scale ? 1.0f : 0.0f});
        FbxCurveSummary axes[3];
        for (const Link& it : document_.links_to(target.from)) {
            if (!it.from->is("AnimationCurve")) continue;
            SPARKBONE_DETAIL_GET(
                curve, curves_.summarize(it.from->record, stack.number("LocalStart", 0), stack.number("LocalStop", 0)));
            axes[it.property == "d|Y" ? 1 : (it.property == "d|Z" ? 2 : 0)] = curve;
        }
        glm::mat3 values{rest, rest, rest}; // The least, the mean and the most.
        int turning_axes = 0;
        double widest = 0;
        for (glm::length_t axis = 0; axis < 3; ++axis) {
            FbxCurveSummary& curve = axes[axis];
            if (!curve.has_keys)
                curve.low = curve.high = curve.mean =
                    target.from->number(concat("d|", std::string(1, "XYZ"[axis])), rest[axis]);
            values[0][axis] = static_cast<float>(curve.low);
            values[1][axis] = static_cast<float>(curve.mean);
            values[2][axis] = static_cast<float>(curve.high);
            const bool leaves_rest =
                curve.varies() || std::abs(curve.low - rest[axis]) > 1e-4 * maximum(1.0f, std::abs(rest[axis]));
            if (pivot != nullptr && leaves_rest) misread("animated pivots", object);
            // Exporters repeat a blend shape's curve on its geometry.
            if (pivot == nullptr && !is_played && curve.varies() && !object.is("Geometry"))
                dropped("the animation of anything but transforms and blend shapes is dropped", object);
            if (!is_played) continue;
            if (curve.bends) misread("curve tangents and steps", object);
            if (curve.carries_on) misread("curves that carry on past their keys", object);
            if (curve.is_cut && leaves_rest) misread("keys outside their clip's range", object);
            if (!curve.has_keys && leaves_rest) misread("a clip's values that have no keys", object);
            turning_axes += curve.widest_move > 0.5 ? 1 : 0;
            widest = maximum(widest, curve.widest_move);
        }
        if (!is_played || !object.is("Model")) return {};
        if (target.property == "Lcl Rotation" && (widest >= 180 || (turning_axes > 1 && widest > 3)))
            misread("Euler angles between distant keys", object);
        Use& use = nodes_[document_.index_of(object)];
        use.by_name = true;
        for (glm::length_t i = 0; is_scale && i < 3; ++i) use.note_scale(values[i]);
        const auto crosses_zero = [&](glm::length_t i) {
            return !(values[0][i] * rest[i] > 0 && values[2][i] * rest[i] > 0);
        };
        if (is_scale && (crosses_zero(0) || crosses_zero(1) || crosses_zero(2)))
            misread("scales that reach zero or change sign", object);
        return {};
    }

    /// Windows writes 1.#INF.
    static bool has_odd_number(std::string_view text) {
        std::size_t digits = 0;
        return std::any_of(text.begin(), text.end(), [&](char letter) {
            digits = is_digit(letter) ? digits + 1 : 0;
            return letter == '#' || digits > 30;
        });
    }

    void check_geometry(const Object& geometry) {
        const Link* node = document_.owner(geometry, "Model");
        if (node == nullptr) return;
        if (geometry.kind.find("Nurb") != std::string_view::npos) dropped("NURBS keep only their nodes", *node->to);
        if (!geometry.record.child("Shape").name.empty()) misread("blend shapes in the form of FBX 7.1", *node->to);
        if (geometry.kind == "Mesh" && !geometry.record.child("Vertices").name.empty())
            nodes_[document_.index_of(*node->to)].has_mesh = true;
        if (!geometry.record.fields.binary && has_odd_number(geometry.record.child("Vertices").body))
            misread("coordinates that are not finite or have over 30 digits", *node->to);
        if (count_in(geometry, "Skin") > 1) dropped("a mesh keeps only one of its skins", *node->to);
        if (count_in(geometry, "BlendShape") > 1) misread("several sets of blend shapes on a mesh", *node->to);
        if (count_in(geometry, "Skin") > 0) nodes_[document_.index_of(*node->to)].by_name = true;
    }

    void check_mesh_count() {
        auto missing = std::count_if(nodes_.begin(), nodes_.end(), [](const Use& it) { return it.has_mesh; });
        for (const Mesh& mesh : model_.meshes) missing -= mesh.primitive == 0 ? 1 : 0;
        if (missing > 0)
            warn(model_,
                 concat("Assimp drops ", missing, " of its meshes, as it does any that has no polygons; use load_fbx"));
    }

    Result<void> check_deformer(const Object& it) {
        if (it.kind == "VertexCacheDeformer") dropped("geometry caches are not played", it);
        if (it.kind == "Cluster")
            for (const Link& bone : document_.links_to(&it)) nodes_[document_.index_of(*bone.from)].by_name = true;
        if (it.kind == "Cluster" && it.record.child("Transform").name.empty() &&
            !it.record.child("Weights").name.empty())
            misread("skins with no bind matrices", it);
        if (it.kind == "Skin") {
            const std::string_view method = it.record.child("SkinningType").fields.next().text;
            SPARKBONE_DETAIL_TRY(it.record.child("BlendWeights").read_array(numbers_, budget_));
            if (method == "DualQuaternion" || (method == "Blend" && has_number_besides(0)))
                dropped("a model does not record that a skin uses dual quaternions", it);
        }
        if (it.kind != "BlendShapeChannel") return {};
        if (it.number("DeformPercent", it.record.child("DeformPercent").fields.next().number) != 0)
            misread("default blend-shape weights", it);
        SPARKBONE_DETAIL_TRY(it.record.child("FullWeights").read_array(numbers_, budget_));
        if (count_in(it, "Shape") > 1) misread("in-between blend shapes", it);
        else if (has_number_besides(100))
            misread("blend shapes with weights of their own, whole or for each vertex", it);
        return {};
    }

    [[nodiscard]] bool has_number_besides(double usual) const {
        return std::any_of(numbers_.begin(), numbers_.end(), [&](double it) { return std::abs(it - usual) > 1e-3; });
    }

    Result<void> check_nodes() {
        std::vector<const Object*> by_name;
        for (const Object& it : document_.objects) {
            if (!it.is("Model")) continue;
            nodes_[document_.index_of(it)].note_scale(it.vector("Lcl Scaling", glm::vec3{1}));
            SPARKBONE_DETAIL_TRY(budget_.push(by_name, &it));
        }
        std::sort(by_name.begin(), by_name.end(), [](const Object* a, const Object* b) { return a->name < b->name; });
        for (std::size_t i = 0; i < by_name.size(); ++i) {
            const Object& node = *by_name[i];
            check_node(node);
            const bool repeats = (i > 0 && by_name[i - 1]->name == node.name) ||
                                 (i + 1 < by_name.size() && by_name[i + 1]->name == node.name);
            if (repeats && nodes_[document_.index_of(node)].by_name) misread("moving nodes that share a name", node);
        }
        return {};
    }

    void check_node(const Object& node) {
        std::size_t parents = 0;
        for (const Link& it : document_.links_from(node))
            if (it.property.empty() && (it.to == nullptr || it.to->is("Model"))) ++parents;
        if (parents > 1) misread("nodes with several parents", node);
        // The editor's own cameras have no parent, and are no loss.
        if ((parents == 0 && !node.kind.starts_with("Camera")) || node.kind.ends_with("Effector"))
            misread("effectors and nodes with no parent, which it drops", node);
        for (const Link& it : document_.links_to(&node))
            if (it.from_property && it.property.starts_with("Lcl "))
                misread("properties that are wired to others", node);
        for (const FbxDocument::Property& it : node.properties)
            if (it.name.starts_with("Lcl ") && node.find(it.name)->value != it.value)
                misread("properties that are given twice", node);
        if (node.number("RotationOrder", 0) > 5) misread("spherical rotation", node);
        const Object* parent = document_.parent(node);
        const Use above = parent != nullptr ? nodes_[document_.index_of(*parent)] : Use{};
        // 0 takes the parent's scale along the node's own axes, 1 is a product of matrices, and 2 ignores the scale.
        const double mode = node.number("InheritType", document_.node_defaults.number("InheritType", 1));
        if ((mode == 0 && above.unevenly) || (mode == 2 && above.scaled)) misread("scale-inherit modes", node);
    }

    const FbxDocument& document_;
    Model& model_;
    Budget& budget_;
    FbxCurveReader curves_;
    std::vector<Use> nodes_;
    std::vector<double> numbers_;
    std::vector<std::string_view> said_;
};

} // namespace sparkbone::detail
