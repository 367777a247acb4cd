#include "core/io/files.h"
#include "core/ops/catalogue.h"
#include "core/program/run.h"
#include "core/report/operations_page.h"
#include "tests/support/files.h"

#include <QTest>

using namespace rangelens;

class OperationsPageTest : public QObject {
    Q_OBJECT

private slots:
    void theManualIsUpToDate() {
        QVERIFY2(readText(testData("../../../docs/operations.md")) == operationsPage(),
                 "Run: scripts/run operations > docs/operations.md");
    }

    void everyMenuEntryRuns() {
        const Inputs inputs{std::make_shared<InputFile>(testData("paste_photo.png"))};
        for (const Operation& operation : allOperations()) {
            QVERIFY2(operation.summary.ends_with('.'), operation.title.c_str());
            if (!operation.menu)
                continue;
            const auto runsAfter = [&](const std::string& before) {
                return !runProgram({"Resize(600), " + before + operation.menu->code}, inputs).problem;
            };
            QVERIFY2(runsAfter("") || runsAfter("ToTensor(), "), operation.menu->code.c_str());
        }
    }
};

QTEST_APPLESS_MAIN(OperationsPageTest)
#include "operations_page_test.moc"
