#include "core/array/error.h"
#include "core/io/arrays/npy_writer.h"
#include "core/io/files.h"
#include "core/io/input_file.h"
#include "tests/support/errors.h"
#include "tests/support/files.h"

using namespace rangelens;
namespace fs = std::filesystem;

namespace {

void writeText(const fs::path& path, std::string_view text) {
    writeAtomically(path, std::as_bytes(std::span(text)));
}

} // namespace

class FilesTest : public QObject {
    Q_OBJECT

private slots:
    void replacesAFileAndKeepsItsPermissions() {
        const ScratchFolder folder;
        const fs::path path = folder.write("größe.txt", "a longer text");
        const fs::perms ownerOnly = fs::perms::owner_read | fs::perms::owner_write;
        fs::permissions(path, ownerOnly);
        writeText(path, "new\r\n");
        QCOMPARE(readText(path), "new\r\n");
        QCOMPARE(fs::status(path).permissions(), ownerOnly);
        QCOMPARE(std::distance(fs::directory_iterator(folder.path()), {}), 1);
    }

    void writesThroughALink() {
        const ScratchFolder folder;
        const fs::path target = folder.write("target", "old");
        fs::create_symlink(target, folder.path() / "link");
        writeText(folder.path() / "link", "new");
        QCOMPARE(readText(target), "new");
    }

    void namesTheFileAndTheCause() {
        const ScratchFolder folder;
        VERIFY_THROWS_SAYING(FileError, "out.txt: No such file", writeText(folder.path() / "missing/out.txt", "text"));
        VERIFY_THROWS_SAYING(FileError, "Is a directory", writeText(folder.path(), "text"));
        VERIFY_THROWS_SAYING(FileError, "code.py: No such file", readText(folder.path() / "code.py"));
        VERIFY_THROWS_SAYING(FileError, "Is a directory", readText(folder.path()));
    }

    void writesTheBytesThatNumPyWrites() {
        const ScratchFolder folder;
        for (const char* name : {"bool.npy", "uint8_3ch.npy", "int16.npy", "int64.npy", "float16.npy", "float64.npy"}) {
            writeNpy(folder.path() / name, InputFile(testData(name)).value().array);
            QCOMPARE(readText(folder.path() / name), readText(testData(name)));
        }
    }

    void writesAViewOfBFloat16AsFloat32() {
        const ScratchFolder folder;
        const Array values = Array::of(std::vector{1.0, -2.5, 0.125, 256.0}, {2, 2}, DType::BFloat16);
        writeNpy(folder.path() / "out.npy", values.permuted({1, 0}));
        const Array written = InputFile(folder.path() / "out.npy").value().array;
        QCOMPARE(written.dtype(), DType::Float32);
        QCOMPARE(written.toDoubles(), (std::vector{1.0, 0.125, -2.5, 256.0}));
    }
};

QTEST_APPLESS_MAIN(FilesTest)
#include "files_test.moc"
