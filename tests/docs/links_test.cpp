#include "tests/docs/pages.h"

#include <QTest>

using namespace rangelens;

namespace {

QString proseOf(const QString& page) {
    return textOf(page).remove(QRegularExpression(R"(```[\s\S]*?```)"));
}

QStringList anchorsOf(const QString& page) {
    QStringList anchors;
    for (const auto& heading : matchesIn(proseOf(page), "^#+ (.*)"))
        anchors << heading.captured(1).toLower().remove(QRegularExpression(R"([^\w -])")).replace(' ', '-');
    return anchors;
}

/// Each as a path from the project's root, perhaps with "#anchor".
QStringList linksOf(const QString& page) {
    QStringList links;
    const QString prose = proseOf(page).remove(QRegularExpression("`[^`]*`"));
    for (const auto& link : matchesIn(prose, R"(\]\(([^):]+)\))")) {
        const QString target = link.captured(1);
        links << (target.startsWith('#') ? page + target : QDir::cleanPath(page + "/../" + target));
    }
    return links;
}

} // namespace

class LinksTest : public QObject {
    Q_OBJECT

private slots:
    void everyLinkLeadsSomewhere() {
        for (const QString& page : manualPages()) {
            for (const QString& link : linksOf(page)) {
                const QString file = link.section('#', 0, 0);
                QVERIFY2(projectRoot.exists(file), qPrintable(page + ": " + link));
                QVERIFY2(file == link || anchorsOf(file).contains(link.section('#', 1)),
                         qPrintable(page + ": " + link));
            }
        }
    }

    void theReadmeListsEveryPage() {
        const QStringList links = linksOf("README.md");
        for (const QString& page : manualPages().mid(1))
            QVERIFY2(links.contains(page), qPrintable(page));
    }

    void everyPictureIsShown() {
        QStringList links;
        for (const QString& page : manualPages())
            links << linksOf(page);
        for (const QString& name : QDir(projectRoot.filePath("docs/images")).entryList(QDir::Files))
            QVERIFY2(links.contains("docs/images/" + name), qPrintable(name));
    }
};

QTEST_GUILESS_MAIN(LinksTest)
#include "links_test.moc"
