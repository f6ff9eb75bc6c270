#include "../animation/fixtures.hpp"
#include "../fuzz/exercise.hpp"
#include "scene.hpp"

#include <support/figure.hpp>

namespace test {
namespace {

// Every field holds something other than its default. The numbers are exact, so any build makes the same model.
sb::Model full_model() {
    const glm::quat turn = sb::quat_from_xyzw({1, 2, 3, 4});
    sb::Model model{
        *sb::Rig::create({{{"root", sb::no_joint, {{1, 2, 3}, turn, {-1, 1, 2}}}, {"t\xc3\xa9te", 0, {y_axis}}},
                          {{"smile", 1, 0.25f}}})};
    model.skins = {{"skin", {1, 0}, {glm::mat4{2}, glm::mat4{3}}}};
    model.meshes = {{"mesh",
                     1,
                     7,
                     0,
                     0,
                     {x_axis, y_axis},
                     {z_axis, x_axis},
                     {{1, 0, 0, -1}, {0, 1, 0, 1}},
                     {{1, 2}, {3, 4}},
                     {glm::vec4{5}, glm::vec4{6}},
                     {0, 1, 1},
                     1,
                     {1, 0},
                     {1, 1},
                     {{{y_axis, z_axis}, {x_axis, x_axis}, {z_axis, z_axis}}},
                     0,
                     {{7, 8}, {9, 10}},
                     false,
                     "[1]"}};
    const auto mapping = [](float size) {
        return sb::Mapping{
            {sb::Wrap::clamp, sb::Wrap::mirror, sb::Filter::nearest, sb::Filter::nearest, false, sb::Filter::nearest},
            true,
            glm::mat3{size}};
    };
    model.materials = {{"paint",    {1, 2, 3, 4}, 0,     mapping(2), sb::AlphaMode::mask, 0.25f, true,
                        true,       0.5f,         0.75f, 1,          mapping(3),          2,     0,
                        mapping(4), 0.125f,       1,     mapping(5), {5, 6, 7},           0,     mapping(6),
                        "[2]"}};
    model.images = {{"packed", "a.png", {1, 2, 3}}, {"plain", "", {}, 1, 2, {1, 2, 3, 4, 5, 6, 7, 8}}};
    model.clips = {*sb::Clip::create(model.rig, {"wave",
                                                 {{1,
                                                   sb::Channel::rotation,
                                                   sb::KeyMode::interpolated,
                                                   {0, 0.25f, 1},
                                                   {{1, 2, 3, 5}, {7, 1, 1, 9}, {0, 3, 0, 1}}}},
                                                 1,
                                                 {{"step", 0.5f, 1, true}},
                                                 {{0}, {1, z_axis, turn}}})};
    model.conventions = {0.01f, z_axis};
    model.source_nodes = {4, 2};
    model.warnings = {"mind"};
    model.joint_extras = {"", "[3]"};
    model.clip_extras = {"[4]"};
    model.scene_extras = "[5]";
    model.extras = "[6]";
    return model;
}

bool same_poses(const sb::Clip& a, const sb::Clip& b) {
    for (const float share : {0.0f, 0.3f, 0.77f, 1.0f}) {
        const sb::Pose left = pose_at(a, share * a.duration());
        const sb::Pose right = pose_at(b, share * a.duration());
        if (gap(left, right) != 0 ||
            !std::equal(left.morph_weights().begin(), left.morph_weights().end(), right.morph_weights().begin()))
            return false;
    }
    return a.content_id() == b.content_id() && a.size_bytes() == b.size_bytes();
}

auto fields_of(const sb::Mapping& it) { return std::tie(it.sampler, it.second_uvs, it.transform); }
auto fields_of(const sb::Skin& it) { return std::tie(it.name, it.joints, it.inverse_binds); }
auto fields_of(const sb::Image& it) { return std::tie(it.name, it.uri, it.encoded, it.width, it.height, it.pixels); }
// A structured binding stops compiling when its struct gains a field, which the file must then hold too.
auto fields_of(const sb::Mesh& it) {
    const auto& [a, b, c, d, e, f, g, h, i, j, k, l, m, n, targets, o, p, q, r] = it;
    return std::tie(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, targets.at(0).positions,
                    targets.at(0).normals, targets.at(0).tangents);
}
auto fields_of(const sb::Material& it) {
    const auto& [a, b, c, m1, d, e, f, g, h, i, j, m2, k, l, m3, m, n, m4, o, p, m5, q] = it;
    return std::tuple_cat(std::tie(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q), fields_of(m1), fields_of(m2),
                          fields_of(m3), fields_of(m4), fields_of(m5));
}
auto fields_of(const sb::SpringDesc& it) {
    const auto& [chains, colliders] = it;
    const auto& [name, joints, a, b, c] = chains.at(0);
    const auto& [d, e, f, g, h] = joints.at(0);
    const auto& [i, j, k, l, m, n, o, p] = colliders.at(0);
    return std::tie(name, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, colliders.at(1).in_world);
}
auto fields_of(const sb::Model& it) {
    const auto& [rig, skins, meshes, materials, images, clips, conventions, a, b, c, d, e, f, springs] = it;
    return std::tuple_cat(std::tie(a, b, c, d, e, f, conventions.up, conventions.meters_per_unit),
                          fields_of(skins.at(0)), fields_of(meshes.at(0)), fields_of(materials.at(0)),
                          fields_of(images.at(0)), fields_of(images.at(1)));
}

TEST_CASE("the checksum is XXH64, however its input is cut up") {
    const auto hash_of = [](std::string_view text, std::size_t piece) {
        sb::detail::ContentHash hash;
        for (; !text.empty(); text.remove_prefix(std::min(piece, text.size())))
            hash.add({reinterpret_cast<const std::uint8_t*>(text.data()), std::min(piece, text.size())});
        return hash.value();
    };
    CHECK(hash_of("", 1) == 0xef46db3751d8e999U);
    CHECK(hash_of("abc", 2) == 0x44bc2cf5ad770999U);
    for (const std::size_t piece : {1U, 31U, 32U, 33U, 200U})
        CHECK(hash_of(std::string(111, 'x'), piece) == 0xf58db621328cedfbU);
}

TEST_CASE("every field of a model's springs comes back") {
    sb::Model model = full_model();
    model.springs = {{{"braid", {{1, 2, 0.25f, 3, {4, 5, 6}}}, {1, 0}, 0, {7, 8, 9}}},
                     {{sb::SpringShape::capsule, 1, {1, 2, 3}, {4, 5, 6}, x_axis, 7, true}, {.in_world = true}}};
    const sb::Model loaded = *sb::load_model(*sb::save_model(model));
    CHECK((fields_of(loaded.springs) == fields_of(model.springs)));
}

TEST_CASE("every field of a model comes back, and every build writes the same bytes") {
    const sb::Model model = full_model();
    std::vector<std::uint8_t> file = *sb::save_model(model);
    CHECK(file == stored::bytes_of("fields_1.sbm"));
    file.insert(file.begin(), 0); // The bytes need no alignment.
    const sb::Result<sb::Model> again = sb::load_model(std::span{file}.subspan(1));
    REQUIRE_MESSAGE(again, again.error().message);
    CHECK((fields_of(*again) == fields_of(model)));
    CHECK((again->rig.content_id() == model.rig.content_id() && again->rig.name(1) == model.rig.name(1)));
    CHECK(same_poses(again->clips.at(0), model.clips[0]));
    CHECK(again->clips[0].events()[0].name == "step");
    CHECK(again->clips[0].root_motion()[1].rotation == model.clips[0].root_motion()[1].rotation);
}

TEST_CASE("clips of every kind, compressed or not, give the same bits after cooking") {
    sb::Random random{51};
    for (int round = 0; round < 10; ++round) {
        sb::Model model{random_rig(random, round == 1 ? 10 : 1 + below(random, 3), below(random, 11))};
        sb::ClipDesc desc = random_clip(random, model.rig);
        desc.additive = round % 5 == 0;
        model.clips = {*sb::Clip::create(model.rig, desc)};
        model.clips.push_back(sb::compress(model.clips[0], {.tolerance = round % 2 == 0 ? 1e-4f : 0.05f})->clip);
        const sb::Result<std::vector<std::uint8_t>> file = sb::save_model(model);
        REQUIRE_MESSAGE(file, file.error().message);
        const sb::Model again = *sb::load_model(*file);
        for (std::size_t i = 0; i < 2; ++i) CHECK(same_poses(again.clips.at(i), model.clips[i]));
        CHECK(*sb::save_model(again) == *file);
    }
}

TEST_CASE("files of version 1 still open, and play as the figure that they were made from") {
    const sb::Model& model = stored::figure();
    CHECK(*sb::save_model(model) == stored::bytes_of("figure_1.sbm"));
    const std::vector<sb::Clip> alone = *sb::load_clips(stored::path_of("walk_1.sbm"), model.rig);
    CHECK(same_poses(alone.at(0), stored::clip("Walk")));
    CHECK(gap(alone[0].root_motion().back().translation, z_axis * (example::figure_walk_speed * alone[0].duration())) <
          1e-4f);
    CHECK(alone[0].events().size() == 2);
    const std::vector<sb::Clip> sources = example::make_figure_clips(model.rig);
    for (std::size_t i = 0; i < sources.size(); ++i)
        CHECK(clip_error(sources[i], model.clips.at(i), 0.03f, 20) < 2.1e-3f);
}

TEST_CASE("a stored clip of version 2 opens with its payloads, ranges and curves") {
    const sb::Model model = *sb::load_model(stored::path_of("notes_1.sbm"));
    CHECK(*sb::save_model(model) == stored::bytes_of("notes_1.sbm"));
    const sb::Clip& clip = model.clips.at(0);
    REQUIRE((clip.events().size() == 1 && clip.ranges().size() == 1 && clip.curves().size() == 1));
    CHECK((clip.events()[0].value == 7 && clip.events()[0].text == "loud"));
    const sb::ClipRange& blade = clip.ranges()[0];
    CHECK((blade.name == "blade" && blade.start == 0.125f && blade.end == 0.375f));
    CHECK((blade.joint == 0 && blade.value == 40 && blade.text == "slash"));
    CHECK(clip.curves()[0].name == "grip");
    CHECK(clip.curves()[0].at(0.5f) == 3);
}

TEST_CASE("a stored clip never plays on a rig that only looks alike") {
    const sb::Rig rig = chain_rig(3);
    sb::RigDesc desc = rig.desc();
    desc.joints[2].rest.translation.y = 5;
    const sb::Rig taller = *sb::Rig::create(desc);
    desc.joints[2].parent = 0;
    const sb::Clip clips[] = {slide(rig, {}, x_axis), slide(taller, {}, x_axis)};
    const std::vector<std::uint8_t> file = *sb::save_clips(clips, rig);
    CHECK_REFUSED("other names or another rest pose", sb::load_clips(file, taller));
    CHECK_REFUSED("another hierarchy", sb::load_clips(file, *sb::Rig::create(desc)));
    CHECK_REFUSED("a rig of 3 joints, and this one has 4", sb::load_clips(file, chain_rig(4)));
    CHECK_REFUSED("clips alone", sb::load_model(file));
    CHECK_REFUSED("another rig", sb::save_clips(clips, chain_rig(4)));
    for (const std::vector<std::uint8_t>& each : {file, *sb::save_model({.rig = rig, .clips = {clips[0], clips[1]}})}) {
        const std::vector<sb::Clip> again = *sb::load_clips(each, chain_rig(3));
        CHECK((same_poses(again.at(0), clips[0]) && same_poses(again.at(1), clips[1])));
    }
    CHECK(clips[0].content_id() != clips[1].content_id());
}

TEST_CASE("a reader skips sections that it does not know, and the end of one that has grown") {
    std::vector<std::uint8_t> file = *sb::save_model(full_model());
    const std::size_t rig_size = file[36];
    file[36] += 2;
    file.insert(file.begin() + 40 + static_cast<std::ptrdiff_t>(rig_size), {9, 9, 'N', 'E', 'W', '!', 1, 0, 0, 0, 9});
    stored::reseal_file(file);
    CHECK(*sb::save_model(*sb::load_model(file)) == *sb::save_model(full_model()));
}

TEST_CASE("a bad cooked file is refused with its cause") {
    const std::vector<std::uint8_t> good = *sb::save_model(full_model());
    for (std::size_t size = 1; size < good.size(); size += 3)
        CHECK_REFUSED("cut short", sb::load_model(std::span{good}.first(size)));
    const auto with = [&](std::size_t at, std::uint8_t byte) {
        std::vector<std::uint8_t> file = good;
        file[at] = byte;
        return sb::load_model(file);
    };
    for (std::size_t at = 24; at < good.size(); at += 3)
        CHECK_REFUSED("its checksum is wrong", with(at, good[at] ^ 0x10U));
    CHECK_REFUSED("version 2, from a newer sparkbone", with(8, 2));
    CHECK_REFUSED("as if it were text", with(4, '\n'));
    CHECK_REFUSED("not a cooked file", with(1, 'x'));
    CHECK_REFUSED("empty", sb::load_model(std::span{good}.first(0)));
    CHECK_REFUSED("gone.sbm: no such file", sb::load_model("gone.sbm"));
    CHECK_REFUSED("max_file_bytes", sb::load_model(good, {}, {.max_file_bytes = 100}));
    CHECK_REFUSED("max_decoded_bytes", sb::load_model(good, {}, {.max_decoded_bytes = 4000}));
    CHECK_REFUSED("max_nodes", sb::load_model(good, {}, {.max_nodes = 1}));
    sb::Model wrong = full_model();
    wrong.images[1].width = 9;
    CHECK_REFUSED("image 1: its pixels are not those of its size", sb::save_model(wrong));
    wrong.meshes[0].indices[0] = 2;
    CHECK_REFUSED("index 2 is past", sb::save_model(wrong));
}

TEST_CASE("a forged file with a good checksum is refused, or plays") {
    sb::Random random{52};
    sb::Model model = full_model();
    model.clips.push_back(sb::compress(*sb::Clip::create(model.rig, random_clip(random, model.rig)))->clip);
    const std::vector<std::uint8_t> files[] = {
        *sb::save_model(model), *sb::save_model({.rig = stored::figure().rig, .clips = {stored::clip("Run")}})};
    int refusals = 0;
    for (std::size_t round = 0; round < 400; ++round) {
        std::vector<std::uint8_t> file = files[round % 2];
        file[32 + below(random, file.size() - 32)] = static_cast<std::uint8_t>(random.bits());
        stored::reseal_file(file);
        const sb::Result<sb::Model> loaded = sb::load_model(file);
        exercise(loaded);
        refusals += loaded ? 0 : 1;
    }
    CHECK(refusals > 60);
}

} // namespace
} // namespace test
