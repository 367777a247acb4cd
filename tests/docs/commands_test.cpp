#include "tests/docs/pages.h"
#include "tests/support/files.h"

#include <QProcess>
#include <QTest>

using namespace rangelens;

namespace {

/// The window saves a picture instead of waiting for its user.
constexpr const char* shellPrelude = R"(set -o pipefail
rangelens() {
    case "$1 $*" in
    inspect\ * | roundtrip\ * | audit\ * | operations\ * | *--screenshot*) "$program" "$@" ;;
    *) "$program" "$@" --screenshot window.png ;;
    esac
}
scripts/run() { rangelens "$@"; }
)";

/// Each name that the manual uses, and the project's file that stands in for it.
const std::vector<std::pair<QString, QString>> namedFiles = {
    {"photo.jpg", "resources/samples/lake.jpg"},
    {"mask.png", "resources/samples/lake_labels.png"},
    {"scan.png", "resources/samples/lake_depth.png"},
    {"images/lake.jpg", "resources/samples/lake.jpg"},
    {"labels/lake.png", "resources/samples/lake_labels.png"},
    {"resources/samples/lake_labels.png", "resources/samples/lake_labels.png"},
    {"ramp.png", "tests/reference/data/analysis/ramp.png"},
    {"sample.npz", "tests/reference/data/npz_stored.npz"},
    {"t.npz", "tests/recording/version1.npz"},
    {"dataset.py", "tests/docs/dataset.txt"},
};

void copyFilesNamedIn(const QString& command, const QDir& folder) {
    for (const auto& [name, source] : namedFiles) {
        if (!command.contains(' ' + name.section('/', 0, 0)))
            continue;
        QVERIFY(folder.mkpath(QFileInfo(name).path()));
        QVERIFY2(QFile::copy(projectRoot.filePath(source), folder.filePath(name)), qPrintable(source));
    }
}

/// A line of three dots stands for any lines.
bool isShownBy(const QString& shown, const QString& output) {
    QStringList parts = shown.split(QRegularExpression(R"(^ *\.\.\.\n)", QRegularExpression::MultilineOption));
    for (QString& part : parts)
        part = QRegularExpression::escape(part);
    return QRegularExpression(QRegularExpression::anchoredPattern(parts.join(R"((?:.*\n)*)"))).match(output).hasMatch();
}

} // namespace

/// Runs the commands in the manual's fenced blocks, but for the synopses in `text` blocks. A command after "$ " is
/// followed by its output.
class CommandsTest : public QObject {
    Q_OBJECT

private slots:
    void doesWhatThePageSays_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("shown");
        constexpr const char* example =
            R"(^(\$ )?((?:rangelens|scripts/run)(?: (?:\\\n|.)*)?)\n(?(1)((?:(?!\$ ).*\n)*)))";
        for (const QString& page : manualPages()) {
            int count = 0;
            for (const auto& block : matchesIn(textOf(page), R"(^```(\w*)\n([\s\S]*?)^```)")) {
                if (block.captured(1) == "text")
                    continue;
                for (const auto& match : matchesIn(block.captured(2), example))
                    QTest::addRow("%s %d", qPrintable(page), ++count) << match.captured(2) << match.captured(3);
            }
            QVERIFY2(count > 0 || page != "README.md", "no command was found");
        }
    }

    void doesWhatThePageSays() {
        QFETCH(const QString, command);
        QFETCH(const QString, shown);
        const ScratchFolder folder;
        copyFilesNamedIn(command, QDir(folder.path()));

        QProcess shell;
        QProcessEnvironment environment;
        environment.insert("program", RANGELENS_BINARY);
        environment.insert("HOME", folder.path().c_str());
        environment.insert("LANG", "C.UTF-8");
        shell.setProcessEnvironment(environment);
        shell.setWorkingDirectory(folder.path().c_str());
        shell.setProcessChannelMode(QProcess::MergedChannels);
        shell.start("bash", {"-c", shellPrelude + command});
        QVERIFY(shell.waitForFinished());

        const QString output = shell.readAll();
        const int status = QRegularExpression(R"(#.*exit(?:s with| status) (\d+))").match(command).captured(1).toInt();
        QVERIFY2(shell.exitCode() == status,
                 qPrintable(QString("%1\nIf that is meant, add the comment \"# exits with %2\". It printed:\n%3")
                                .arg(command, QString::number(shell.exitCode()), output)));
        QVERIFY2(shown.isEmpty() || isShownBy(shown, output), qPrintable(command + "\nprinted:\n" + output));
    }
};

QTEST_GUILESS_MAIN(CommandsTest)
#include "commands_test.moc"
