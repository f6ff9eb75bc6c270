#pragma once

#include "fbx_writer.hpp"
#include "fixtures.hpp"

#include <sparkbone/io/load_options.hpp>

// FBX scenes for both loaders, and the format's own product of matrices to hold them against.
namespace test {

// An FBX 7.4 file with one stack, built object by object.
struct FbxScene {
    using Id = std::int64_t;
    using Doubles = std::vector<double>;
    using Ints = std::vector<std::int32_t>;

    // A key's interpolation, as the format numbers it. Cubic keys have tangents of their own.
    enum Keys : std::int32_t { steps = 0x2, linear = 0x4, cubic = 0x408 };
    static constexpr std::int64_t second = 46186158000;

    bool binary = true;
    FbxRecord objects{"Objects"};
    FbxRecord links{"Connections"};
    std::vector<FbxRecord> settings{};
    Id stack = add("AnimationStack", "take", "", {});
    Id layer = link(add("AnimationLayer", "base", "", {}), stack);

    static FbxRecord number(const char* name, double value, const char* flags = "A") {
        return {"P", {name, "Number", "", flags, value}};
    }
    static FbxRecord whole(const char* name, std::int32_t value) { return {"P", {name, "enum", "", "", value}}; }
    static FbxRecord vector(const std::string& name, const glm::vec3& it) {
        return {"P",
                {name, name.starts_with("Lcl") ? name : "Vector3D", "", "A", double{it.x}, double{it.y}, double{it.z}}};
    }
    static FbxRecord properties(std::vector<FbxRecord> list) { return {"Properties70", {}, std::move(list)}; }

    Id add(const std::string& type, const std::string& name, const char* kind, std::vector<FbxRecord> content) {
        const auto id = static_cast<Id>(objects.children.size() + 1);
        content.push_back({"Version", {232}});
        objects.children.push_back(
            {type, {id, binary ? name + std::string{"\0\1", 2} + type : type + "::" + name, kind}, std::move(content)});
        return id;
    }
    Id link(Id from, Id to, const std::string& property = "") {
        links.children.push_back({"C", {property.empty() ? "OO" : "OP", from, to}});
        if (!property.empty()) links.children.back().values.emplace_back(property);
        return from;
    }
    void extend(Id object, FbxRecord record) {
        objects.children[static_cast<std::size_t>(object - 1)].children.push_back(std::move(record));
    }
    void set_range(double begin, double end) {
        const auto time = [](const char* name, double at) {
            return FbxRecord{"P", {name, "KTime", "Time", "", static_cast<std::int64_t>(at * second)}};
        };
        extend(stack, properties({time("LocalStart", begin), time("LocalStop", end)}));
    }

    Id node(const std::string& name, Id parent = 0, std::vector<FbxRecord> list = {}) {
        list.push_back(whole("Show", 1));
        return link(add("Model", name, "Mesh", {properties(std::move(list))}), parent);
    }
    // The last corner of each polygon is written with its bits flipped.
    Id mesh(Id owner, Doubles points = {1, 0, 0, 0, 1, 0, 0, 0, 1}, Ints corners = {0, 1, ~2}) {
        return link(add("Geometry", "shape", "Mesh",
                        {{"Vertices", {std::move(points)}}, {"PolygonVertexIndex", {std::move(corners)}}}),
                    owner);
    }
    // Sets of texture coordinates with a pair for each corner.
    void uv_sets(Id geometry, const std::vector<std::pair<std::string, Doubles>>& sets) {
        for (std::int32_t i = 0; const auto& set : sets) {
            extend(geometry, {"LayerElementUV",
                              {i},
                              {{"Name", {set.first}},
                               {"MappingInformationType", {"ByPolygonVertex"}},
                               {"ReferenceInformationType", {"Direct"}},
                               {"UV", {set.second}}}});
            extend(geometry,
                   {"Layer", {i}, {{"LayerElement", {}, {{"Type", {"LayerElementUV"}}, {"TypedIndex", {i}}}}}});
            ++i;
        }
    }
    void assign_materials(Id geometry, const Ints& of_polygons) {
        extend(geometry, {"LayerElementMaterial",
                          {0},
                          {{"MappingInformationType", {"ByPolygon"}},
                           {"ReferenceInformationType", {"IndexToDirect"}},
                           {"Materials", {of_polygons}}}});
        extend(geometry,
               {"Layer", {0}, {{"LayerElement", {}, {{"Type", {"LayerElementMaterial"}}, {"TypedIndex", {0}}}}}});
    }
    Id material(Id owner, const char* name, std::vector<FbxRecord> list) {
        return link(add("Material", name, "", {{"ShadingModel", {"phong"}}, properties(std::move(list))}), owner);
    }
    Id texture(Id owner, const char* property, const char* path, std::vector<FbxRecord> list = {}) {
        list.push_back(whole("UseMaterial", 1));
        return link(add("Texture", path, "", {{"RelativeFilename", {path}}, properties(std::move(list))}), owner,
                    property);
    }
    // Binds all three points of a triangle to one bone.
    Id skin(Id geometry, Id bone, const glm::mat4& bone_then, const glm::mat4& mesh_then) {
        const auto numbers = [](const glm::mat4& matrix) { return Doubles(&matrix[0].x, &matrix[0].x + 16); };
        const Id deformer = link(add("Deformer", "skin", "Skin", {}), geometry);
        link(bone, link(add("Deformer", "cluster", "Cluster",
                            {{"Indexes", {Ints{0, 1, 2}}},
                             {"Weights", {Doubles{1, 1, 1}}},
                             {"Transform", {numbers(glm::inverse(bone_then) * mesh_then)}},
                             {"TransformLink", {numbers(bone_then)}}}),
                        deformer));
        return deformer;
    }
    // Each shape moves the first point along x, and is whole at its own percentage.
    Id blend_channel(Id geometry, double percent, const Doubles& moves, const Doubles& whole_at) {
        const Id channel = link(add("Deformer", "smile", "BlendShapeChannel",
                                    {properties({number("DeformPercent", percent)}), {"FullWeights", {whole_at}}}),
                                link(add("Deformer", "face", "BlendShape", {}), geometry));
        for (const double move : moves)
            link(add("Geometry", "part way", "Shape",
                     {{"Indexes", {Ints{0}}}, {"Vertices", {Doubles{move, 0, 0}}}, {"Normals", {Doubles{0, 0, 0}}}}),
                 channel);
        return channel;
    }
    // Evenly spaced keys from 0, on one component of a property, in `layer`. Cubic keys are flat.
    Id curve(Id target, const std::string& property, const std::string& component, const std::vector<float>& values,
             Keys keys = linear, double spacing = 1, const glm::vec3& others = glm::vec3{0}) {
        std::vector<std::int64_t> times(values.size());
        for (std::size_t i = 0; i < times.size(); ++i)
            times[i] = std::llround(static_cast<double>(i) * spacing * second);
        const FbxRecord still = properties({number("d|X", others.x), number("d|Y", others.y), number("d|Z", others.z)});
        const Id curves = link(link(add("AnimationCurveNode", "", "", {still}), layer), target, property);
        return link(add("AnimationCurve", "", "",
                        {{"KeyTime", {times}},
                         {"KeyValueFloat", {values}},
                         {"KeyAttrFlags", {Ints{keys}}},
                         {"KeyAttrDataFloat", {std::vector<float>(4)}},
                         {"KeyAttrRefCount", {Ints{static_cast<std::int32_t>(values.size())}}}}),
                    curves, "d|" + component);
    }
    void repeat_for_ever(Id curve) {
        extend(curve, {"Post-Extrapolation", {}, {{"Type", {std::int32_t{'R'}}}, {"Repetition", {-1}}}});
    }

    [[nodiscard]] std::vector<std::uint8_t> bytes() const {
        FbxRecord all{"", {}, {{"FBXHeaderExtension", {}, {{"FBXVersion", {7400}}}}}};
        if (!settings.empty()) all.children.push_back({"GlobalSettings", {}, {properties(settings)}});
        all.children.push_back({"Documents", {}, {{"Document", {Id{999999}, "", "Scene"}, {{"RootNode", {Id{0}}}}}}});
        all.children.insert(all.children.end(), {objects, links});
        return bytes_of(all.file(binary));
    }
};

// A node by its properties. Its one clip moves one component each of its translation, rotation and scale, in 1 s.
struct FbxNode {
    static constexpr const char* moving[] = {"Lcl Translation", "Lcl Rotation", "Lcl Scaling"};

    std::map<std::string, glm::vec3> properties;
    std::int32_t order = 0;
    glm::length_t axis = 0;
    float change[3] = {};
    std::int32_t inherit = 1;

    [[nodiscard]] glm::vec3 at(const std::string& name, float time = 0) const {
        const auto found = properties.find(name);
        glm::vec3 value =
            found != properties.end() ? found->second : glm::vec3{name.ends_with("Scaling") ? 1.0f : 0.0f};
        for (std::size_t i = 0; i < 3; ++i)
            if (name == moving[i]) value[axis] += change[i] * time;
        return value;
    }
    [[nodiscard]] glm::mat4 shift(const char* name, float time = 0) const {
        return glm::translate(glm::mat4{1}, at(name, time));
    }
    [[nodiscard]] glm::mat4 turn(const char* name, std::string_view axes = "XYZ", float time = 0) const {
        glm::mat4 all{1};
        for (const char letter : axes)
            all =
                glm::rotate(glm::mat4{1}, glm::radians(at(name, time)[letter - 'X']), glm::mat3{1}[letter - 'X']) * all;
        return all;
    }
    [[nodiscard]] glm::mat4 local(float time) const {
        constexpr const char* orders[] = {"XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX"};
        return shift("Lcl Translation", time) * shift("RotationOffset") * shift("RotationPivot") * turn("PreRotation") *
               turn("Lcl Rotation", orders[order], time) * glm::inverse(turn("PostRotation")) *
               glm::inverse(shift("RotationPivot")) * shift("ScalingOffset") * shift("ScalingPivot") *
               glm::scale(glm::mat4{1}, at("Lcl Scaling", time)) * glm::inverse(shift("ScalingPivot"));
    }
    [[nodiscard]] glm::mat4 geometry() const {
        return shift("GeometricTranslation") * turn("GeometricRotation") *
               glm::scale(glm::mat4{1}, at("GeometricScaling"));
    }
};

inline FbxNode random_fbx_node(sb::Random& random) {
    const auto size = [&] { return random.uniform(0.7f, 1.4f) * (below(random, 4) == 0 ? -1.0f : 1.0f); };
    FbxNode node;
    for (const std::string name : {"Lcl Translation", "Lcl Rotation", "Lcl Scaling", "RotationOffset", "RotationPivot",
                                   "PreRotation", "PostRotation", "ScalingOffset", "ScalingPivot",
                                   "GeometricTranslation", "GeometricRotation", "GeometricScaling"}) {
        if (below(random, 2) == 0) continue;
        if (name.ends_with("Scaling")) node.properties[name] = glm::vec3{size(), size(), size()};
        else node.properties[name] = random.direction() * (name.ends_with("Rotation") ? 170.0f : 1.0f);
    }
    node.order = static_cast<std::int32_t>(below(random, 6));
    node.axis = static_cast<glm::length_t>(below(random, 3));
    node.change[0] = random.uniform(-1, 1);
    node.change[1] = random.uniform(-170, 170);
    node.change[2] = random.uniform(-0.4f, 0.4f);
    return node;
}

// A node that does not inherit plainly keeps its place, and takes its parent's frame with no scale. Mode 0 then applies
// that scale along the node's own axes, and mode 2 applies only what the parent took in that way.
inline glm::mat4 fbx_world(const std::vector<FbxNode>& chain, std::size_t last, float time) {
    glm::mat4 world{1};
    glm::vec3 whole{1};
    glm::vec3 taken{1};
    for (const FbxNode& node : std::span{chain}.first(last + 1)) {
        const glm::mat4 local = node.local(time);
        const glm::mat4 place = glm::translate(glm::mat4{1}, glm::vec3{local[3]});
        taken = node.inherit == 0 ? whole : (node.inherit == 2 ? taken : glm::vec3{1});
        if (node.inherit == 1) world = world * local;
        else world = glm::scale(glm::scale(world * place, 1.0f / whole) * glm::inverse(place) * local, taken);
        whole = taken * node.at("Lcl Scaling", time);
    }
    return world;
}

// A chain of nodes with a triangle each. The last one's is skinned to the first node, and was bound when it lay one
// unit further along its own x.
inline FbxScene fbx_chain(const std::vector<FbxNode>& chain, bool binary) {
    FbxScene scene{binary};
    std::vector<FbxScene::Id> models;
    FbxScene::Id geometry = 0;
    for (const FbxNode& node : chain) {
        std::vector<FbxRecord> list{FbxScene::whole("RotationActive", 1), FbxScene::whole("RotationOrder", node.order),
                                    FbxScene::whole("InheritType", node.inherit)};
        for (const auto& property : node.properties) list.push_back(FbxScene::vector(property.first, property.second));
        models.push_back(scene.node("node" + std::to_string(models.size()), models.empty() ? 0 : models.back(), list));
        geometry = scene.mesh(models.back());
        for (const char* name : FbxNode::moving)
            scene.curve(models.back(), name, {"XYZ"[node.axis]},
                        {node.at(name, 0)[node.axis], node.at(name, 1)[node.axis]}, FbxScene::linear, 1, node.at(name));
    }
    scene.skin(geometry, models[0], fbx_world(chain, 0, 0),
               glm::translate(fbx_world(chain, chain.size() - 1, 0), x_axis));
    return scene;
}

// The furthest that a corner of one of `fbx_chain`'s triangles is from where it should be.
inline float fbx_chain_error(const sb::Model& model, const std::vector<FbxNode>& chain, float time) {
    const std::size_t last = chain.size() - 1;
    const glm::mat4 skinned = fbx_world(chain, 0, time) * glm::inverse(fbx_world(chain, 0, 0)) *
                              glm::translate(fbx_world(chain, last, 0), x_axis);
    float worst = 0;
    for (std::size_t node = 0; node <= last; ++node) {
        const glm::mat4 expected = (node < last ? fbx_world(chain, node, time) : skinned) * chain[node].geometry();
        const std::vector<glm::vec3> got = vertices_at(model, time, node);
        for (glm::length_t corner = 0; corner < 3; ++corner)
            worst =
                worse(worst, gap(got.at(static_cast<std::size_t>(corner)), glm::vec3{expected[corner] + expected[3]}));
    }
    return worst;
}

// A triangle whose material has all that both loaders read.
inline FbxScene fbx_textured() {
    FbxScene scene;
    const FbxScene::Id node = scene.node("sign");
    const FbxScene::Id shape = scene.mesh(node);
    scene.assign_materials(shape, {0});
    scene.uv_sets(shape, {{"paint", {0, 0, 1, 0, 0, 1}}, {"bumps", {0.25, 0.125, 0, 0, 0, 0}}});
    const FbxScene::Id glass =
        scene.material(node, "glass",
                       {FbxScene::number("Opacity", 0.25), FbxScene::vector("EmissiveColor", {1, 0.5f, 0}),
                        FbxScene::number("EmissiveFactor", 2), FbxScene::vector("DiffuseColor", {0, 1, 0})});
    scene.texture(glass, "DiffuseColor", "C:\\art\\paint.png",
                  {FbxScene::vector("Scaling", {2, 3, 1}), FbxScene::vector("Translation", {0.5f, 0.25f, 0})});
    scene.texture(glass, "NormalMap", "bumps.png", {{"P", {"UVSet", "KString", "", "", "bumps"}}});
    scene.texture(glass, "SpecularColor", "shine.png");
    return scene;
}

// Every file holds its own name.
inline sb::LoadOptions echoing_files() {
    return {
        .resolve_uri = [](const std::string& path) -> sb::Result<std::vector<std::uint8_t>> { return bytes_of(path); }};
}

inline std::string warnings_of(const sb::Model& model) {
    std::string all;
    for (const std::string& warning : model.warnings) all += warning + "\n";
    return all;
}

#define CHECK_WARNED(text, ...) CHECK(doctest::String{test::warnings_of(__VA_ARGS__).c_str()} == test::says(text))

inline void check_fbx_textured(const sb::Model& model) {
    const sb::Mesh& mesh = model.meshes.at(0);
    const sb::Material& glass = model.materials.at(mesh.material);
    CHECK(glass.base_color == glm::vec4{1, 1, 1, 0.25f});
    CHECK(glass.alpha_mode == sb::AlphaMode::blend);
    CHECK(glass.emissive == glm::vec3{2, 1, 0});
    CHECK(model.images.at(glass.base_color_image).encoded == bytes_of("paint.png"));
    CHECK(model.images.at(glass.normal_image).encoded == bytes_of("bumps.png"));
    CHECK(glass.base_color_mapping.transform == glm::mat3{1});
    CHECK(mesh.uvs.at(1) == glm::vec2{2 + 0.5f, 1 - 0.25f});
    CHECK(mesh.uvs.at(2) == glm::vec2{0.5f, 1 - (3 + 0.25f)});
    CHECK(glass.normal_mapping.second_uvs);
    CHECK(mesh.second_uvs.at(0) == glm::vec2{0.25f, 1 - 0.125f});
    CHECK(model.warnings.size() == 1);
    CHECK_WARNED("material 'glass': its texture", model);
}

} // namespace test
