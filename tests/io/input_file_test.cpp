// What files decode to is compared with Pillow and NumPy in tests/reference.

#include "core/array/error.h"
#include "core/array/limits.h"
#include "core/io/files.h"
#include "core/io/input_file.h"
#include "tests/support/errors.h"
#include "tests/support/files.h"

#include <QScopeGuard>

#include <sys/stat.h>

using namespace rangelens;

namespace {

QByteArray contentOf(const char* name) {
    return QByteArray::fromStdString(readText(testData(name)));
}

QByteArray npyHeader(const char* descr, const char* shape) {
    const QByteArray dict = QByteArray("{'descr': ") + descr + ", 'fortran_order': False, 'shape': " + shape + "}\n";
    return QByteArray("\x93NUMPY\1\0", 8) + static_cast<char>(dict.size()) + '\0' + dict;
}

InputFile inMemory(const QByteArray& content) {
    const auto* bytes = reinterpret_cast<const std::byte*>(content.constData());
    return {"pasted", std::vector(bytes, bytes + content.size())};
}

} // namespace

class InputFileTest : public QObject {
    Q_OBJECT

private slots:
    void tellsTheFormatFromTheContent() {
        const ScratchFolder folder;
        QCOMPARE(InputFile(folder.write("café.PNG", readText(testData("cmyk.jpg")))).format(), "JPEG");
        QCOMPARE(InputFile(testData("png_misnamed.JPG")).format(), "PNG");
        QCOMPARE(inMemory(contentOf("bool.npy")).format(), "NPY");
    }

    void readsMemoryAsItReadsAFile() {
        for (const char* name : {"mode_rgba.png", "jpeg_420.jpg", "npy_fortran.npy"})
            QCOMPARE(inMemory(contentOf(name)).value().array.toDoubles(),
                     InputFile(testData(name)).value().array.toDoubles());
    }

    void keepsItsValuesWhenTheFileIsTruncated() {
        const ScratchFolder folder;
        const InputFile file(folder.write("a.npy", readText(testData("int16.npy"))));
        const std::vector<double> before = file.value().array.toDoubles();
        folder.write("a.npy", "");
        QCOMPARE(file.value().array.toDoubles(), before);
    }

    void namesTheCause_data() {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("cause");
        QTest::newRow("empty") << QByteArray() << "pasted: the file is empty";
        QTest::newRow("text") << QByteArray("hello") << "not in a format that RangeLens reads";
        QTest::newRow("page") << QByteArray("<html>404</html>") << "web page";
        QTest::newRow("pointer") << QByteArray("version https://git-lfs.github.com/spec/v1") << "git lfs pull";
        QTest::newRow("cut PNG") << contentOf("png_cut_in_pixels.png") << "truncated";
        QTest::newRow("PNG checksum") << contentOf("png_header_checksum.png") << "IHDR is damaged";
        QTest::newRow("cut JPEG") << contentOf("jpeg_cut_in_pixels.jpg") << "truncated";
        QTest::newRow("large JPEG, cut early") << contentOf("jpeg_large.jpg").left(3000) << "truncated";
        QTest::newRow("large JPEG, cut late") << contentOf("jpeg_large.jpg").chopped(500) << "truncated";
        QTest::newRow("cut array") << npyHeader("'<f8'", "(1000, 1000)") << "truncated";
        QTest::newRow("cut archive") << contentOf("npz_stored.npz").chopped(50) << "truncated";
        QTest::newRow("cut tensors") << contentOf("pair.safetensors").chopped(1) << "truncated";
        QTest::newRow("HEIC") << QByteArray("....ftypheic") << "a HEIC image";
        QTest::newRow("DICOM") << QByteArray(128, 0) + "DICM" << "a DICOM file";
        QTest::newRow("old torch") << QByteArray::fromHex("80028a0a6cfc9c46f9206aa850192e") << "torch before 1.6";
        QTest::newRow("objects") << npyHeader("'|O'", "(2,)") << "Python objects";
        QTest::newRow("complex") << npyHeader("'<c8'", "(2,)") << "complex";
        QTest::newRow("strings") << npyHeader("'<U3'", "(2,)") << "strings";
        QTest::newRow("records") << npyHeader("[('a', '<i4')]", "(2,)") << "named fields";
        QTest::newRow("negative size") << npyHeader("'|u1'", "(-2,)") << "shape";
    }

    void namesTheCause() {
        QFETCH(QByteArray, content);
        QFETCH(QString, cause);
        const InputFile file = inMemory(content);
        VERIFY_THROWS_SAYING(FileError, cause, file.value());
        VERIFY_THROWS_SAYING(FileError, cause, file.value());
    }

    void refusesWhatIsNotAFile() {
        const ScratchFolder folder;
        QCOMPARE(mkfifo((folder.path() / "pipe").c_str(), 0600), 0);
        VERIFY_THROWS_SAYING(FileError, "missing.png: No such file", InputFile(folder.path() / "missing.png").value());
        VERIFY_THROWS_SAYING(FileError, "is a folder", InputFile(folder.path()).value());
        VERIFY_THROWS_SAYING(FileError, "is a pipe", InputFile(folder.path() / "pipe").value());
    }

    void checksTheLimitsBeforeDecoding() {
        VERIFY_THROWS_SAYING(LimitExceeded, "pasted",
                             inMemory(npyHeader("'<f8'", "(1099511627776, 1099511627776)")).value());
        const InputFile file(testData("jpeg_large.jpg"));
        {
            const auto restore = qScopeGuard([limit = memoryLimit()] { setMemoryLimit(limit); });
            setMemoryLimit(1 << 20);
            VERIFY_THROWS_SAYING(LimitExceeded, "jpeg_large.jpg", file.value());
        }
        QCOMPARE(file.value().shape(), (Shape{1757, 1203, 3}));
    }

    void opensOrRefusesEveryDamagedCopy() {
        for (const char* name :
             {"png_type3_4bit_interlaced.png", "png_exif_as_text.png", "jpeg_exif_big_endian.jpg",
              "jpeg_progressive.jpg", "npy_fortran.npy", "tiff_lzw.tif", "tiff_planar_zlib.tif", "bmp_rle8.bmp",
              "bmp_565.bmp", "gif_transparent.gif", "webp_animated_rgba.webp", "pnm_plain_grey.pnm", "pnm_10bit.pnm",
              "npz_deflated.npz", "pair.safetensors", "torch_strided.pt"}) {
            const QByteArray whole = contentOf(name);
            for (qsizetype at = 0; at < whole.size(); ++at) {
                QByteArray changed = whole;
                changed[at] = static_cast<char>(changed[at] ^ 5);
                for (const QByteArray& content : {changed, whole.left(at)}) {
                    const QString message = messageOf<Refusal>([&] { inMemory(content).value(); });
                    QVERIFY2(message == "nothing was thrown" || message.contains("pasted: "), qPrintable(message));
                }
            }
        }
    }
};

QTEST_APPLESS_MAIN(InputFileTest)
#include "input_file_test.moc"
