#pragma once

#include <sparkbone/io/detail/files.hpp>
#include <sparkbone/io/detail/import_common.hpp>

namespace sparkbone::detail {

/// Turns the text of one BVH file into a rig and a clip.
class BvhReader {
public:
    explicit BvhReader(const LoadLimits& limits) : limits_(limits), budget_(limits) {}

    Result<Model> read(Bytes file, std::string_view clip_name) {
        SPARKBONE_DETAIL_GET(text, decode_text(file, decoded_, budget_));
        text_ = text;
        if (next_keyword() != "hierarchy")
            return error("this is not BVH: it starts with '", excerpt(last_word_), "', not HIERARCHY");
        if (const Result<void> parsed = read_all(clip_name); !parsed)
            return error("line ", line_at(text_, word_start_), ": ", parsed.error().message);
        return std::move(model_);
    }

private:
    struct Column {
        Channel channel;
        glm::length_t axis;
    };

    Result<void> read_all(std::string_view clip_name) {
        SPARKBONE_DETAIL_TRY(read_hierarchy());
        SPARKBONE_DETAIL_TRY(set_rig(model_, std::move(rig_), budget_));
        SPARKBONE_DETAIL_TRY(budget_.reserve(model_.source_nodes, model_.rig.size()));
        for (std::size_t joint = 0; joint < model_.rig.size(); ++joint) model_.source_nodes.push_back(joint);
        if (last_word_.empty()) {
            warn(model_, "the file has no MOTION section");
            return {};
        }
        return read_motion(clip_name);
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
        return last_word_ = text_.substr(word_start_, at_ - word_start_);
    }

    /// The next word in lower case, cut to more than any keyword's length.
    std::string next_keyword() { return lower_case(word().substr(0, 15)); }

    /// The rest of the line, since names may hold spaces and colons.
    std::string_view name() {
        std::size_t end = minimum(text_.find_first_of("\r\n{", at_), text_.size());
        while (at_ < end && is_space(text_[at_])) ++at_;
        while (end > at_ && is_space(text_[end - 1])) --end;
        const std::size_t start = std::exchange(at_, end);
        return text_.substr(start, end - start);
    }

    [[nodiscard]] Error unexpected(std::string_view wanted) const {
        return last_word_.empty() ? error("the file ends where ", wanted, " should be")
                                  : error("expected ", wanted, " but found '", excerpt(last_word_), "'");
    }
    Result<void> expect(const char* keyword) {
        return next_keyword() == lower_case(keyword) ? Result<void>{} : unexpected(keyword);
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
        for (std::string keyword = next_keyword();; keyword = next_keyword()) {
            if (open.empty() && !rig_.joints.empty() && (keyword == "motion" || keyword.empty())) return {};
            if (keyword == "root" ||
                (!open.empty() && (keyword == "joint" || keyword == "end" || keyword == "endsite"))) {
                SPARKBONE_DETAIL_TRY(add_joint(open.empty() ? no_joint : open.back(), keyword.starts_with("end")));
                SPARKBONE_DETAIL_TRY(budget_.push(open, rig_.joints.size() - 1));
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

    Result<void> add_joint(std::size_t parent, bool is_end) {
        JointDesc joint{"", parent};
        const std::string_view written = name();
        if (is_end) {
            SPARKBONE_DETAIL_TRY(budget_.reserve(joint.name, rig_.joints[parent].name.size() + 4));
            joint.name.append(rig_.joints[parent].name).append("_end");
        } else {
            SPARKBONE_DETAIL_TRY(copy_name(written, joint.name, budget_));
        }
        SPARKBONE_DETAIL_TRY(budget_.push(rig_.joints, std::move(joint)));
        return budget_.push(columns_, {});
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
        SPARKBONE_DETAIL_TRY(budget_.reserve(columns_[joint], channels));
        for (std::size_t i = 0; i < channels; ++i) {
            const std::string label = next_keyword();
            const std::string_view kind = std::string_view{label}.substr(label.empty() ? 0 : 1);
            if ((kind != "position" && kind != "rotation" && kind != "scale") || label[0] < 'x' || label[0] > 'z')
                return unexpected("a channel such as Xposition or Zrotation");
            columns_[joint].push_back(
                {kind == "position" ? Channel::translation : (kind == "rotation" ? Channel::rotation : Channel::scale),
                 static_cast<glm::length_t>(label[0] - 'x')});
        }
        return {};
    }

    Result<void> read_motion(std::string_view clip_name) {
        SPARKBONE_DETAIL_TRY(expect("Frames"));
        SPARKBONE_DETAIL_GET(frames, count("the number of frames", 2147483647));
        SPARKBONE_DETAIL_TRY(expect("Frame"));
        SPARKBONE_DETAIL_TRY(expect("Time"));
        SPARKBONE_DETAIL_GET(frame_time, number("the frame time"));
        if (frames > 1 && (frame_time <= 0 || frame_time > 1e9))
            return error("the frame time must be a positive number of seconds, not ", frame_time);

        ClipDesc desc;
        SPARKBONE_DETAIL_TRY(copy_name(clip_name, desc.name, budget_));
        std::vector<std::size_t> moving;
        std::size_t per_frame = 0;
        for (std::size_t joint = 0; joint < columns_.size(); ++joint) {
            per_frame += columns_[joint].size();
            if (!columns_[joint].empty()) SPARKBONE_DETAIL_TRY(budget_.push(moving, joint));
            for (const Channel channel : {Channel::translation, Channel::rotation, Channel::scale})
                if (std::any_of(columns_[joint].begin(), columns_[joint].end(),
                                [&](const Column& it) { return it.channel == channel; }))
                    SPARKBONE_DETAIL_TRY(budget_.push(desc.tracks, {joint, channel}));
        }
        // A number and its gap take two letters, so a false count is found by reading and not blamed on the limit.
        const std::size_t possible = minimum(frames, (text_.size() - at_) / maximum<std::size_t>(2 * per_frame, 1) + 1);
        for (Track& track : desc.tracks) SPARKBONE_DETAIL_TRY(reserve_keys(track, possible, budget_));
        for (std::size_t frame = 0; frame < frames && per_frame > 0; ++frame) {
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

    std::string decoded_;
    std::string_view text_;
    const LoadLimits& limits_;
    Budget budget_;
    std::size_t at_ = 0;
    std::size_t word_start_ = 0;
    std::string_view last_word_;
    RigDesc rig_;
    std::vector<std::vector<Column>> columns_;
    Model model_;
};

} // namespace sparkbone::detail
