#pragma once

#include <sparkbone/io/files.hpp>
#include <sparkbone/io/import_common.hpp>

namespace sparkbone {
namespace detail {

class BvhReader {
public:
    BvhReader(Bytes file, const LoadLimits& limits) : text_(decode_text(file)), limits_(limits), budget_(limits) {}

    Result<Model> read(std::string clip_name) {
        if (lower_case(word()) != "hierarchy")
            return error("this is not BVH: it starts with '", excerpt(last_word_), "', not HIERARCHY");
        if (const Result<void> parsed = read_all(std::move(clip_name)); !parsed)
            return error("line ", line_at(text_, word_start_), ": ", parsed.error().message);
        return std::move(model_);
    }

private:
    struct Column {
        Channel channel;
        glm::length_t axis;
    };

    Result<void> read_all(std::string clip_name) {
        SPARKBONE_DETAIL_TRY(read_hierarchy());
        SPARKBONE_DETAIL_GET(rig, Rig::create(std::move(rig_)));
        model_.rig = rig;
        for (std::size_t joint = 0; joint < rig.size(); ++joint) model_.source_nodes.push_back(joint);
        if (last_word_.empty()) {
            warn(model_, "the file has no MOTION section");
            return {};
        }
        return read_motion(std::move(clip_name));
    }

    static bool is_gap(char letter) { return is_space(letter) || letter == ':' || letter == '\0' || letter == '\x1a'; }
    static bool is_brace(char letter) { return letter == '{' || letter == '}'; }

    /// Empty at the end of the file.
    std::string_view word() {
        while (at_ < text_.size() && is_gap(text_[at_])) ++at_;
        word_start_ = at_;
        if (at_ < text_.size() && is_brace(text_[at_])) ++at_;
        else
            while (at_ < text_.size() && !is_gap(text_[at_]) && !is_brace(text_[at_])) ++at_;
        return last_word_ = std::string_view{text_}.substr(word_start_, at_ - word_start_);
    }

    /// The rest of the line, since names may hold spaces and colons.
    std::string name() {
        std::size_t end = minimum(text_.find_first_of("\r\n{", at_), text_.size());
        while (at_ < end && is_space(text_[at_])) ++at_;
        while (end > at_ && is_space(text_[end - 1])) --end;
        const std::size_t start = std::exchange(at_, end);
        return to_valid_utf8(std::string_view{text_}.substr(start, end - start));
    }

    [[nodiscard]] Error unexpected(std::string_view wanted) const {
        return last_word_.empty() ? error("the file ends where ", wanted, " should be")
                                  : error("expected ", wanted, " but found '", excerpt(last_word_), "'");
    }
    Result<void> expect(const char* keyword) {
        return lower_case(word()) == lower_case(keyword) ? Result<void>{} : unexpected(keyword);
    }
    Result<double> number(const char* meaning) {
        const std::optional<double> value = parse_number(word());
        return value ? Result<double>{*value} : unexpected(meaning);
    }
    Result<std::size_t> count(const char* meaning, double most) {
        SPARKBONE_DETAIL_GET(value, number(meaning));
        if (value < 0 || value > most || value != std::floor(value)) return unexpected(meaning);
        return static_cast<std::size_t>(value);
    }

    Result<void> read_hierarchy() {
        std::vector<std::size_t> open;
        for (std::string keyword = lower_case(word());; keyword = lower_case(word())) {
            if (open.empty() && !rig_.joints.empty() && (keyword == "motion" || keyword.empty())) return {};
            if (keyword == "root" ||
                (!open.empty() && (keyword == "joint" || keyword == "end" || keyword == "endsite"))) {
                JointDesc joint{name(), open.empty() ? no_joint : open.back()};
                if (keyword.starts_with("end")) joint.name = rig_.joints[open.back()].name + "_end";
                open.push_back(rig_.joints.size());
                SPARKBONE_DETAIL_TRY(budget_.spend(1, 512 + joint.name.size()));
                rig_.joints.push_back(std::move(joint));
                columns_.emplace_back();
                SPARKBONE_DETAIL_TRY(check_hierarchy(rig_.joints.size(), open.size(), limits_));
                SPARKBONE_DETAIL_TRY(expect("{"));
            } else if (open.empty()) {
                return unexpected(rig_.joints.empty() ? "ROOT" : "ROOT or MOTION");
            } else if (keyword == "}") {
                open.pop_back();
            } else {
                SPARKBONE_DETAIL_TRY(within(read_property(keyword, open.back()), "joint '",
                                            excerpt(rig_.joints[open.back()].name), "'"));
            }
        }
    }

    Result<void> read_property(const std::string& keyword, std::size_t joint) {
        if (keyword == "offset") {
            for (glm::length_t axis = 0; axis < 3; ++axis) {
                SPARKBONE_DETAIL_GET(value, number("a number of the OFFSET"));
                rig_.joints[joint].rest.translation[axis] = static_cast<float>(value);
            }
            return {};
        }
        if (keyword != "channels") return unexpected("OFFSET, CHANNELS, JOINT, End Site or }");
        // The columns of a frame are in the order of the CHANNELS lines, which is taken to be that of the joints.
        if (!columns_[joint].empty() || joint + 1 != columns_.size())
            return Error{"CHANNELS must come once, before its children"};
        SPARKBONE_DETAIL_GET(channels, count("a number of channels up to 9", 9));
        for (std::size_t i = 0; i < channels; ++i) {
            const std::string label = lower_case(word());
            const std::string_view kind = std::string_view{label}.substr(label.empty() ? 0 : 1);
            if ((kind != "position" && kind != "rotation" && kind != "scale") || label[0] < 'x' || label[0] > 'z')
                return unexpected("a channel such as Xposition or Zrotation");
            columns_[joint].push_back(
                {kind == "position" ? Channel::translation : (kind == "rotation" ? Channel::rotation : Channel::scale),
                 static_cast<glm::length_t>(label[0] - 'x')});
        }
        return {};
    }

    Result<void> read_motion(std::string clip_name) {
        SPARKBONE_DETAIL_TRY(expect("Frames"));
        SPARKBONE_DETAIL_GET(frames, count("the number of frames", 2147483647));
        SPARKBONE_DETAIL_TRY(expect("Frame"));
        SPARKBONE_DETAIL_TRY(expect("Time"));
        SPARKBONE_DETAIL_GET(frame_time, number("the frame time"));
        if (frames > 1 && (frame_time <= 0 || frame_time > 1e9))
            return error("the frame time must be a positive number of seconds, not ", frame_time);

        ClipDesc desc{std::move(clip_name)};
        std::vector<std::size_t> moving;
        std::size_t per_frame = 0;
        for (std::size_t joint = 0; joint < columns_.size(); ++joint) {
            per_frame += columns_[joint].size();
            if (!columns_[joint].empty()) moving.push_back(joint);
            for (const Channel channel : {Channel::translation, Channel::rotation, Channel::scale})
                if (std::any_of(columns_[joint].begin(), columns_[joint].end(),
                                [&](const Column& it) { return it.channel == channel; }))
                    desc.tracks.push_back({joint, channel});
        }
        for (std::size_t frame = 0; frame < frames && per_frame > 0; ++frame) {
            SPARKBONE_DETAIL_TRY(budget_.spend(desc.tracks.size(), 48));
            if (const Result<void> read =
                    read_frame(moving, static_cast<float>(static_cast<double>(frame) * frame_time), desc);
                !read)
                return error("frame ", frame + 1, " of ", frames, ", which needs ", per_frame,
                             " numbers: ", read.error().message);
        }
        const std::size_t end = at_;
        std::size_t extra = 0;
        while (!word().empty()) ++extra;
        word_start_ = end;
        // Part of a frame left over means that the columns have slipped somewhere.
        if (extra > 0 && (per_frame == 0 || extra % per_frame != 0))
            return error(extra, " words follow the last frame; each of the ", frames, " frames must have ", per_frame,
                         " numbers");
        if (extra > 0)
            warn(model_,
                 concat(extra / per_frame, " frames beyond the ", frames, " that the file declares are ignored"));
        return frames > 0 ? add_clip(model_, std::move(desc), budget_) : Result<void>{};
    }

    Result<void> read_frame(const std::vector<std::size_t>& moving, float time, ClipDesc& desc) {
        auto track = desc.tracks.begin();
        for (const std::size_t joint : moving) {
            Transform local = model_.rig.rest(joint);
            for (const Column& column : columns_[joint]) {
                SPARKBONE_DETAIL_GET(value, number("a number"));
                glm::vec3 turn{0};
                turn[column.axis] = static_cast<float>(glm::radians(std::fmod(value, 720.0)));
                if (column.channel == Channel::rotation) local.rotation = local.rotation * from_rotation_vector(turn);
                else
                    (column.channel == Channel::scale ? local.scale : local.translation)[column.axis] =
                        static_cast<float>(value);
            }
            for (; track != desc.tracks.end() && track->target == joint; ++track) {
                if (track->channel == Channel::rotation) track->add_key(time, local.rotation);
                else track->add_key(time, track->channel == Channel::scale ? local.scale : local.translation);
            }
        }
        return {};
    }

    std::string text_;
    const LoadLimits& limits_;
    Budget budget_;
    std::size_t at_ = 0;
    std::size_t word_start_ = 0;
    std::string_view last_word_;
    RigDesc rig_;
    std::vector<std::vector<Column>> columns_;
    Model model_;
};

} // namespace detail

/// Loads BVH motion capture from memory: a rig and one clip, which takes the stem of `name`. An End Site becomes a
/// joint named after its parent, with "_end". BVH gives neither units nor an up axis.
inline Result<Model> load_bvh_from_memory(std::span<const std::uint8_t> file, std::string_view name,
                                          const LoadOptions& options = {}) {
    SPARKBONE_DETAIL_TRY(detail::within(detail::check_content(file, options.limits), name));
    const std::string_view leaf = name.substr(name.find_last_of("/\\") + 1);
    return detail::within(detail::BvhReader{file, options.limits}.read(std::string{leaf.substr(0, leaf.rfind('.'))}),
                          name);
}

/// The same from a file.
inline Result<Model> load_bvh(const std::filesystem::path& path, const LoadOptions& options = {}) {
    SPARKBONE_DETAIL_GET(file, detail::within(detail::read_file(path, options.limits), detail::to_utf8(path)));
    return load_bvh_from_memory(file, detail::to_utf8(path), options);
}

} // namespace sparkbone
