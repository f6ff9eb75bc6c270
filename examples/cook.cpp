// Turns model files into one cooked file, which a game loads at once and with no importer.
#include "support/clip_merging.hpp"
#include "support/files.hpp"
#include "support/flags.hpp"
#include "support/load.hpp"

#include <sparkbone/animation/compress.hpp>
#include <sparkbone/animation/convert.hpp>
#include <sparkbone/io/cooked.hpp>

namespace {

constexpr const char* axis_names[] = {"x", "y", "z"};
constexpr std::size_t no_axis = std::size(axis_names);

/// Units and an up axis, as flags give them.
struct ConventionFlags {
    double unit = 0;
    std::size_t up = no_axis;

    [[nodiscard]] sb::Conventions conventions() const {
        return {static_cast<float>(unit), {up == 0 ? 1 : 0, up == 1 ? 1 : 0, up == 2 ? 1 : 0}};
    }
};

std::string stem_of(const std::string& path) { return std::filesystem::path{path}.stem().string(); }

sb::Model assuming(sb::Model model, const sb::Conventions& assumed, const std::string& path) {
    sb::Conventions& own = model.conventions;
    if (own.meters_per_unit == 0) own.meters_per_unit = assumed.meters_per_unit;
    if (own.up == glm::vec3{0}) own.up = assumed.up;
    if (assumed.meters_per_unit != 0 && own.meters_per_unit != assumed.meters_per_unit)
        std::printf("%s gives its own unit, %g m, so --file-unit is not used for it\n", path.c_str(),
                    own.meters_per_unit);
    if (assumed.up != glm::vec3{0} && own.up != assumed.up)
        std::printf("%s gives its own up axis, so --file-up is not used for it\n", path.c_str());
    return model;
}

/// Converts what is known on both sides and differs. Converting unpacks compressed clips, so it is not done idly.
sb::Model converted(sb::Model model, sb::Conventions to) {
    const sb::Conventions& from = model.conventions;
    if (from.meters_per_unit == 0 || from.meters_per_unit == to.meters_per_unit) to.meters_per_unit = 0;
    if (from.up == glm::vec3{0} || from.up == to.up) to.up = glm::vec3{0};
    if (to.meters_per_unit == 0 && to.up == glm::vec3{0}) return model;
    return example::or_quit(sb::convert(std::move(model), to));
}

/// A later file, in the first one's units. One of clips alone has no rig but the first file's.
sb::Model open_later(const std::string& path, const sb::Model& first, const sb::Conventions& assumed) {
    sb::Result<sb::Model> model = example::load_model(path, false);
    if (model) return converted(assuming(std::move(*model), assumed, path), first.conventions);
    if (!example::is_cooked(path)) example::quit(model.error().message);
    return {.rig = first.rig, .clips = example::or_quit(sb::load_clips(path, first.rig))};
}

void compress_clips(sb::Model& model, float metres) {
    if (model.conventions.meters_per_unit == 0)
        std::fputs("warning: the file does not give its units, so they are taken for metres; see --file-unit\n",
                   stderr);
    const float unit = model.conventions.meters_per_unit > 0 ? model.conventions.meters_per_unit : 1;
    float worst = 0;
    for (std::size_t i = 0; i < model.clips.size(); ++i) {
        sb::Clip& clip = model.clips[i];
        std::printf("[%zu/%zu] '%s': %zu bytes", i + 1, model.clips.size(), clip.name().c_str(), clip.size_bytes());
        std::fflush(stdout);
        const sb::CompressedClip made =
            example::or_quit(sb::compress(clip, {metres / unit, sb::CompressOptions{}.distance / unit}));
        std::printf(" to %zu, error %.3f mm\n", made.clip.size_bytes(), made.error * unit * 1000);
        worst = std::max(worst, made.error * unit);
        clip = made.clip;
    }
    std::printf("worst error: %.3f mm, of %g allowed\n", worst * 1000, metres * 1000);
}

void print_sizes(const sb::Model& model, bool clips_only, const std::string& path, std::size_t total) {
    std::size_t clips = 0;
    std::size_t images = 0;
    for (const sb::Clip& clip : model.clips) clips += clip.size_bytes();
    for (const sb::Image& image : model.images) images += clips_only ? 0 : image.encoded.size() + image.pixels.size();
    std::printf("%s: %zu bytes, of which %zu in %zu clips, %zu in images and %zu in the rest\n", path.c_str(), total,
                clips, model.clips.size(), images, total - clips - images);
}

} // namespace

int main(int argc, char** argv) {
    constexpr const char* matchings[] = {"auto", "bind", "retarget"};
    std::vector<std::string> files;
    std::optional<std::string> output;
    std::optional<std::string> stance;
    std::optional<std::string> scene;
    double tolerance = 0;
    ConventionFlags wanted;
    ConventionFlags assumed;
    std::size_t matching = 0;
    bool clips_only = false;
    bool decode_images = false;
    example::Flags flags{"cook", "Turns model files into one cooked file. Later files add their clips to the first."};
    flags.list("FILE", "", files, "A model, and then any files of clips");
    flags.text("-o,--output", "OUT.sbm", output, "The file to write");
    flags.number("--tolerance", "METRES", tolerance, 1e-7, 1,
                 "Compress the clips to this error; without it nothing is lost");
    flags.number("--unit", "METRES", wanted.unit, 1e-6, 1e6,
                 "Convert to this unit: 1 for metres, 0.01 for centimetres");
    flags.choice("--up", wanted.up, axis_names, "Convert to this up axis");
    flags.number("--file-unit", "METRES", assumed.unit, 1e-6, 1e6,
                 "The unit of files that do not give one, such as BVH");
    flags.choice("--file-up", assumed.up, axis_names, "The up axis of files that do not give one");
    flags.choice("--match", matching, matchings,
                 "How later clips get onto the rig; auto binds where the skeleton is the same");
    flags.text("--stance", "FILE", stance,
               "A take that stands upright in its middle, for retargeting from a useless rest pose");
    flags.text("--scene", "NAME_OR_INDEX", scene, "One scene of the first file, if that is glTF");
    flags.toggle("--clips-only", clips_only, "Write only the later files' clips, or with one file its own");
    flags.toggle("--decode-images", decode_images, "Store pixels in place of PNG and JPEG");
    flags.require("FILE");
    flags.require("-o");
    flags.parse(argc, argv);

    const std::string path = output.value_or("");
    if (!example::is_cooked(path)) example::quit(path + ": the examples know a cooked file by its ending, so use .sbm");

    sb::Model model = assuming(example::or_quit(example::load_model(files[0], decode_images, scene.value_or(""))),
                               assumed.conventions(), files[0]);
    if (wanted.unit > 0 && model.conventions.meters_per_unit == 0)
        example::quit(files[0] + ": it does not give its units; add --file-unit");
    if (wanted.up != no_axis && model.conventions.up == glm::vec3{0})
        example::quit(files[0] + ": it does not give its up axis; add --file-up");
    if (clips_only && files.size() > 1) model.clips.clear();
    model = converted(std::move(model), wanted.conventions());
    for (sb::Clip& clip : model.clips)
        if (clip.name() == "mixamo.com") clip = example::renamed(clip, stem_of(files[0]));

    example::MergeOptions merging{static_cast<example::Matching>(matching)};
    if (stance) merging.stance = example::or_quit(open_later(*stance, model, assumed.conventions()).find_clip("0"));
    bool stance_fits = merging.stance && example::binds_faithfully(merging.stance->rig(), model.rig);
    for (const std::string& file : std::span{files}.subspan(1)) {
        const sb::Model later = open_later(file, model, assumed.conventions());
        stance_fits = stance_fits || (merging.stance && example::binds_faithfully(merging.stance->rig(), later.rig));
        if (const sb::Result<void> merged = example::merge_clips(model, later, stem_of(file), merging); !merged)
            example::quit(file + ": " + merged.error().message);
    }
    if (stance && !stance_fits)
        std::fputs("warning: no file has the skeleton of --stance, so it was not used\n", stderr);
    if (tolerance > 0) compress_clips(model, static_cast<float>(tolerance));

    const std::vector<std::uint8_t> bytes =
        example::or_quit(clips_only ? sb::save_clips(model.clips, model.rig) : sb::save_model(model));
    example::or_quit(example::replace_file(path, bytes));
    print_sizes(model, clips_only, path, bytes.size());
}
