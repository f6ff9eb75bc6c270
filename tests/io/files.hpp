#pragma once

#include "../support.hpp"

#include <clocale>
#include <filesystem>
#include <fstream>
#include <random>

namespace test {

inline std::vector<std::uint8_t> bytes_of(const std::string& text) { return {text.begin(), text.end()}; }

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
    REQUIRE(text.find(from) != std::string::npos);
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

// Marks a test that needs something from the machine. Each need is a ctest entry of its own, which is reported as
// skipped if the test prints "skipped: ".
#define NEEDS(what) doctest::test_suite("needs_" #what)

// A folder that is removed afterwards.
struct Folder {
    std::filesystem::path path =
        std::filesystem::temp_directory_path() / ("sparkbone-" + std::to_string(std::random_device{}()));

    Folder() { std::filesystem::create_directories(path); }
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder() { std::filesystem::remove_all(path); }

    std::filesystem::path write(const std::filesystem::path& name, const std::string& content) const {
        std::filesystem::create_directories((path / name).parent_path());
        std::ofstream{path / name, std::ios::binary} << content;
        return path / name;
    }
};

// Runs `check` in a locale that writes 1,5. Outside Windows it is compiled here, since few machines have one installed.
template <class Check> void with_comma_locale(Check check) {
#ifdef _WIN32
    REQUIRE(std::setlocale(LC_ALL, "German") != nullptr);
#else
    const Folder folder;
    if (std::system(("localedef -i de_DE -f ISO-8859-1 " + (folder.path / "comma").string()).c_str()) != 0) {
        MESSAGE("skipped: localedef cannot make a comma-decimal locale here");
        return;
    }
    setenv("LOCPATH", folder.path.c_str(), 1);
    REQUIRE(std::setlocale(LC_ALL, "comma") != nullptr);
    CHECK(std::to_string(1.5).starts_with("1,5"));
#endif
    CHECK(*std::localeconv()->decimal_point == ',');
    check();
    std::setlocale(LC_ALL, "C");
}

} // namespace test
