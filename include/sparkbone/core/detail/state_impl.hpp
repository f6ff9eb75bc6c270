#pragma once

#include <sparkbone/core/state.hpp>

// The workings of state.hpp, which includes this at its end.
namespace sparkbone {

namespace detail {

/// A header, and then the fields of each thing.
class StateFormat {
public:
    struct Header {
        char tag[3] = {'S', 'B', 'S'};
        std::uint8_t version = 1;
        std::uint32_t size = 0; // With the header.
        std::uint32_t checksum = 0;
    };
    static_assert(sizeof(Header) == 12);

    /// Saving changes nothing, but shares its function with restoring.
    template <Saveable... Things> static Transfer write(std::span<std::uint8_t> out, const Things&... things) {
        FullArchive archive{Transfer{out.subspan(minimum(out.size(), sizeof(Header)))}, nullptr};
        archive(const_cast<Things&>(things)...);
        return archive.transfer();
    }

    static Result<std::size_t> seal(std::span<std::uint8_t> out, const Transfer& written) {
        SPARKBONE_DETAIL_TRY(written.outcome());
        const std::size_t size = sizeof(Header) + written.used();
        if (size != static_cast<std::uint32_t>(size)) return Error{"it is over the limit of 4 GiB"};
        if (size > out.size()) return error("it takes ", size, " bytes, but there is room for ", out.size());
        const Header header{.size = static_cast<std::uint32_t>(size), .checksum = checksum_of(out.first(size))};
        std::memcpy(out.data(), &header, sizeof header);
        return size;
    }

    template <Saveable... Things> static Result<void> read(Bytes bytes, const StateAssets& assets, Things&... things) {
        Header header;
        if (bytes.size() < sizeof header) return error("it is cut short, at ", bytes.size(), " bytes");
        std::memcpy(&header, bytes.data(), sizeof header);
        if (std::memcmp(header.tag, Header{}.tag, sizeof header.tag) != 0)
            return Error{"these bytes are not a saved state"};
        if (header.version > Header{}.version)
            return error("it has version ", header.version, ", from a newer sparkbone; this one reads up to ",
                         Header{}.version);
        if (header.size > bytes.size())
            return error("it is cut short: it has ", bytes.size(), " of its ", header.size, " bytes");
        if (header.version == 0 || header.size < sizeof header ||
            header.checksum != checksum_of(bytes.first(header.size)))
            return Error{"it is damaged: its checksum is wrong"};
        for (const Transfer::Mode mode : {Transfer::Mode::check, Transfer::Mode::restore}) {
            FullArchive archive{{bytes.subspan(sizeof header, header.size - sizeof header), mode}, &assets};
            archive(things...);
            SPARKBONE_DETAIL_TRY(archive.transfer().outcome());
            if (archive.transfer().unread() > 0) return Error{"it holds more than the things that were given"};
        }
        return {};
    }

private:
    static std::uint32_t checksum_of(Bytes state) {
        return static_cast<std::uint32_t>(ContentHash{}.add(state.subspan(sizeof(Header))).value());
    }
};

} // namespace detail

template <Saveable... Things> std::size_t state_size(const Things&... things) {
    return sizeof(detail::StateFormat::Header) + detail::StateFormat::write({}, things...).used();
}

template <Saveable... Things> Result<std::size_t> save_state(std::span<std::uint8_t> out, const Things&... things) {
    Result<std::size_t> size = detail::StateFormat::seal(out, detail::StateFormat::write(out, things...));
    if (!size) return detail::error("state: ", size.error().message);
    return size;
}

template <detail::Restorable... Things>
    requires(Saveable<Things> && ...)
Result<void> restore_state(std::span<const std::uint8_t> bytes, const StateAssets& assets, Things&&... things) {
    const Result<void> done = detail::StateFormat::read(bytes, assets, things...);
    if (!done) return detail::error("state: ", done.error().message);
    return {};
}

} // namespace sparkbone
