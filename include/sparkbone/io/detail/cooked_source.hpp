#pragma once

#include <sparkbone/core/detail/buffer.hpp>
#include <sparkbone/io/detail/cooked_layout.hpp>
#include <sparkbone/io/detail/files.hpp>

namespace sparkbone::detail {

/// The sections of a cooked file, from memory or a stream. A stream is read one section at a time, so that the file is
/// never in memory beside the model, and the checksum is therefore known only at the end.
class CookedSource {
public:
    explicit CookedSource(Bytes file) : memory_(file), left_(file.size()) {}
    CookedSource(std::istream& stream, std::size_t size, const Allocator& allocator)
        : stream_(&stream), left_(size), allocator_(allocator) {}

    /// Calls `read(tag, bytes)` for each section until one fails. Damage is reported in place of what it caused.
    template <std::invocable<std::string_view, Bytes> Read>
    Result<void> for_each_section(const LoadLimits& limits, Read read) {
        SPARKBONE_DETAIL_GET(header, read_header(limits));
        hash_ = {};
        Result<void> outcome;
        while (outcome && left_ > 0) outcome = read_section(read);
        constexpr std::size_t piece = 1U << 16U;
        while (left_ > 0) take(minimum(left_, piece));
        if (stream_ != nullptr && !*stream_) return Error{"the file cannot be read"};
        return hash_.value() == header.checksum ? outcome : Error{"it is damaged: its checksum is wrong"};
    }

private:
    Bytes take(std::size_t size) {
        left_ -= size;
        Bytes bytes;
        if (stream_ == nullptr) {
            bytes = memory_.last(left_ + size).first(size);
        } else {
            if (size > buffer_.size()) {
                buffer_ = {}; // Before the new one is made.
                buffer_ = {size, allocator_};
            }
            stream_->read(reinterpret_cast<char*>(buffer_.data()), static_cast<std::streamsize>(size));
            bytes = buffer_.span().first(size);
        }
        hash_.add(bytes);
        return bytes;
    }

    Result<CookedHeader> read_header(const LoadLimits& limits) {
        const std::size_t size = left_;
        SPARKBONE_DETAIL_TRY(check_file_size(size, limits));
        const Bytes start = take(minimum(size, sizeof(CookedHeader)));
        SPARKBONE_DETAIL_TRY(check_content(start, limits));
        CookedHeader header;
        const std::string_view text = as_chars(start);
        if (!std::string_view{header.tag, sizeof header.tag}.starts_with(text.substr(0, sizeof header.tag)))
            return Error{text.substr(0, sizeof header.tag).find("SBM") != std::string_view::npos
                             ? "it has been changed as if it were text; copy and store it as a binary file"
                             : "this is not a cooked file; make one with the cook example or save_model"};
        if (size < sizeof header) return error("it is cut short, at ", size, " bytes");
        std::memcpy(&header, start.data(), sizeof header);
        if (header.version > CookedHeader{}.version)
            return error("it has version ", header.version, ", from a newer sparkbone; this one reads up to ",
                         CookedHeader{}.version);
        if (header.version == 0 || header.spare != 0) return Error{"it is damaged: its header is wrong"};
        if (size < header.size) return error("it is cut short: it has ", size, " of its ", header.size, " bytes");
        if (size > header.size)
            return error("it is damaged: it has ", size, " bytes, where it should have ", header.size);
        return header;
    }

    template <std::invocable<std::string_view, Bytes> Read> Result<void> read_section(Read& read) {
        CookedSection section;
        if (left_ < sizeof section) return Error{"it ends inside the header of a section"};
        std::memcpy(&section, take(sizeof section).data(), sizeof section);
        if (section.size > left_) return Error{"a section runs past the end of the file"};
        return read(std::string_view{section.tag, sizeof section.tag}, take(section.size));
    }

    Bytes memory_;
    std::istream* stream_ = nullptr;
    std::size_t left_;
    Allocator allocator_;
    Buffer<std::uint8_t> buffer_;
    ContentHash hash_;
};

} // namespace sparkbone::detail
