#include "tests/findings/support.h"

using namespace rangelens;

namespace {

/// Runs `augment.py` whatever the program is, as an engine for whole projects runs a module that the script imports.
class ProjectEngine : public Engine {
public:
    explicit ProjectEngine(Abilities abilities) : abilities_(abilities) {}

    Abilities abilities() const override { return abilities_; }
    Trace run(const Program& program, const Inputs& inputs, const std::stop_token& stop) const override {
        ++runs;
        Sources files = program.editedFiles;
        files.try_emplace("augment.py", "ToTensor()(Image.open(path)) / 255");
        Trace trace = runProgram({.code = files.at("augment.py"), .file = "augment.py"}, inputs, stop);
        trace.code = trace.sources[program.file] = program.code;
        return trace;
    }

    mutable int runs = 0;

private:
    Abilities abilities_;
};

Review reviewBy(const Engine& engine) {
    return {engine,
            {.code = "import augment", .file = "train.py"},
            {std::make_shared<InputFile>(testData("paste_photo.png"))},
            {}};
}

} // namespace

class EnginesTest : public QObject {
    Q_OBJECT

private slots:
    void aFixEditsTheFileThatTheSpanNames() {
        const Finding finding = reviewBy(ProjectEngine({.runsEditedSources = true})).findings.at(0);
        QCOMPARE(finding.id, "scaled-twice");
        QCOMPARE(finding.span.file, "augment.py");
        QCOMPARE(finding.fix.value().files, (Sources{{"augment.py", "ToTensor()(Image.open(path))"}}));
        QCOMPARE(finding.fix->code, "import augment");
    }

    void anEngineThatCannotRunEditsIsNotAskedTo() {
        const ProjectEngine engine({});
        QVERIFY(!reviewBy(engine).findings.at(0).fix);
        QCOMPARE(engine.runs, 1);
    }
};

QTEST_APPLESS_MAIN(EnginesTest)
#include "engines_test.moc"
