#pragma once

#include <QDir>
#include <QFile>
#include <QRegularExpression>

namespace rangelens {

inline const QDir projectRoot(RANGELENS_TEST_DATA "/../../..");

/// Relative to the project's root.
inline QStringList manualPages() {
    QStringList pages{"README.md"};
    for (const QString& name : QDir(projectRoot.filePath("docs")).entryList({"*.md"}))
        pages << "docs/" + name;
    return pages;
}

inline QString textOf(const QString& page) {
    QFile file(projectRoot.filePath(page));
    return file.open(QFile::ReadOnly) ? file.readAll() : QString();
}

inline QRegularExpressionMatchIterator matchesIn(const QString& text, const QString& pattern) {
    return QRegularExpression(pattern, QRegularExpression::MultilineOption).globalMatch(text);
}

} // namespace rangelens
