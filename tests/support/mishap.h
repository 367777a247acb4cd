#pragma once

#include "core/io/files.h"

#include <QProcess>
#include <QTest>

#include <linux/securebits.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#include <csignal>

namespace rangelens {

/// What befalls a process that saves a file.
enum class Mishap : std::uint8_t { None, FullDisk, ReadOnlyFolder, ReadOnlyFile, Killed };

/// Adds the columns "writer" and "mishap", and a row for each pair.
inline void addMishapRows(const QStringList& writers) {
    QTest::addColumn<QString>("writer");
    QTest::addColumn<Mishap>("mishap");
    constexpr std::array names{"no mishap", "full disk", "read-only folder", "read-only file", "killed"};
    for (const QString& writer : writers)
        for (std::size_t i = 0; i < names.size(); ++i)
            QTest::addRow("%s, %s", qPrintable(writer), names[i]) << writer << static_cast<Mishap>(i);
}

/// Runs `process`, which is to replace `target`, the only file of its folder. Checks that it does, or else that the old
/// file is whole, and that nothing is left beside it.
inline void saveDespite(Mishap mishap, QProcess& process, const std::filesystem::path& target) {
    namespace fs = std::filesystem;
    const std::string old = "[General]\nold=" + std::string(200, 'x') + '\n';
    writeAtomically(target, std::as_bytes(std::span(old)));
    if (mishap == Mishap::ReadOnlyFolder || mishap == Mishap::ReadOnlyFile)
        fs::permissions(mishap == Mishap::ReadOnlyFile ? target : target.parent_path(), fs::perms::owner_write,
                        fs::perm_options::remove);
    process.setChildProcessModifier([mishap] {
        // Root would otherwise write anywhere.
        if (mishap == Mishap::ReadOnlyFolder || mishap == Mishap::ReadOnlyFile)
            prctl(PR_SET_SECUREBITS, SECBIT_NOROOT);
        if (mishap != Mishap::FullDisk && mishap != Mishap::Killed)
            return;
        // The write of the next byte fails, or ends the process on the spot.
        constexpr rlimit fewBytes{100, 100};
        constexpr rlimit nothing{};
        setrlimit(RLIMIT_FSIZE, &fewBytes);
        setrlimit(RLIMIT_CORE, &nothing);
        static_cast<void>(std::signal(SIGXFSZ, mishap == Mishap::Killed ? SIG_DFL : SIG_IGN));
    });
    process.start();
    const bool hasEnded = process.waitForFinished(60000);
    fs::permissions(target.parent_path(), fs::perms::owner_all);
    QVERIFY(hasEnded);
    QCOMPARE(process.exitStatus() == QProcess::CrashExit, mishap == Mishap::Killed);
    if (mishap == Mishap::Killed)
        QCOMPARE(process.exitCode(), SIGXFSZ);
    QCOMPARE(readText(target) == old, mishap != Mishap::None);
    QCOMPARE(std::distance(fs::directory_iterator(target.parent_path()), {}), 1);
}

/// How the system words it.
inline QString causeOf(Mishap mishap) {
    return mishap == Mishap::FullDisk ? "File too large" : "Permission denied";
}

} // namespace rangelens
