// Makes and changes effect files. Its parts are in editor/, and its manual is docs/editor.md.
#include "editor/window.hpp"
#include "support/flags.hpp"

int main(int argc, char** argv) {
    std::optional<std::string> file;
    example::AppOptions options;
    example::Flags flags{"editor", "Makes and changes effect files."};
    flags.text("FILE", "", file, "The .effect.json file to play and edit; a new effect by default");
    flags.app(options);
    flags.parse(argc, argv);
    example::or_quit(editor::run(options, file));
}
