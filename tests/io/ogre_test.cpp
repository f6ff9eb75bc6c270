// OGRE's text files, whose numbers Assimp reads in the program's locale.
#include "fixtures.hpp"

#include <sparkbone/io/assimp.hpp>

#include <locale>

using namespace test;

namespace {

sb::Result<sb::Model> load_ogre(const std::string& pass) {
    const std::string mesh = R"(<mesh><submeshes><submesh material="skin" usesharedvertices="false">
<faces count="1"><face v1="0" v2="1" v3="2"/></faces><geometry vertexcount="3"><vertexbuffer positions="true">
<vertex><position x="0.5" y="1.25" z="-2.75"/></vertex><vertex><position x="1" y="0" z="0"/></vertex>
<vertex><position x="0" y="1" z="0"/></vertex></vertexbuffer></geometry></submesh></submeshes></mesh>)";
    const std::string script = "material skin\n{\ntechnique\n{\npass\n{\n" + pass + "\n}\n}\n}\n";
    return sb::load_assimp_from_memory(bytes_of(mesh), "a.mesh.xml",
                                       {.resolve_uri = [&](const std::string&) { return bytes_of(script); }});
}

void check_ogre() {
    sb::Random random{5};
    for (int i = 0; i < 20; ++i) {
        const std::size_t red = 100 + below(random, 900);
        const sb::Model model =
            *load_ogre("ambient 0.5 .5 5e-1 1.0\r\n\tdiffuse 0." + std::to_string(red) + " 1 0\n" +
                       "texture_unit diffuse\n{\ntex_coord_set 0 // 1.5\n}\nspecular 1.0 1.0 1.0 12.5");
        CHECK(gap(model.materials.at(0).base_color, {static_cast<float>(red) / 1000, 1, 0, 1}) < 1e-6f);
        CHECK(model.meshes.at(0).positions.at(0) == glm::vec3{0.5f, 1.25f, -2.75f});
    }
}

struct CommaNumbers : std::numpunct<char> {
    explicit CommaNumbers(char between_thousands) : separator(between_thousands) {}
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return separator; }
    std::string do_grouping() const override { return "\3"; }
    char separator;
};

} // namespace

TEST_CASE("OGRE loads alike in any C++ locale, and leaves it as it was") {
    check_ogre();
    for (const char separator : {'.', ' '}) {
        const std::locale comma{std::locale::classic(), new CommaNumbers{separator}};
        const std::locale before = std::locale::global(comma);
        check_ogre();
        CHECK(std::locale::global(before) == comma);
    }
}

TEST_CASE("OGRE loads alike in a C locale with a decimal comma, and leaves it as it was" * NEEDS(locale)) {
    with_comma_locale([] {
        check_ogre();
        CHECK(std::to_string(1.5).starts_with("1,5"));
    });
}

TEST_CASE("an OGRE material that takes its colour from the vertices is white") {
    CHECK(load_ogre("ambient vertexcolour\ndiffuse vertexcolour")->materials.at(0).base_color == glm::vec4{1});
}
