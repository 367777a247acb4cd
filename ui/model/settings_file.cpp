#include "ui/model/settings_file.h"

#include "core/io/files.h"
#include "ui/model/sources.h"

#include <QDir>
#include <QSettings>

#include <algorithm>

namespace rangelens::ui {
namespace {

QString iniString(QString text) {
    text.replace('\\', R"(\\)").replace('"', R"(\")").replace('\n', R"(\n)").replace('\r', R"(\r)");
    // QSettings takes a single leading @ for the name of a type.
    return (text.startsWith('@') ? "\"@" : "\"") + text + '"';
}

QString iniValue(const QVariant& value) {
    if (value.typeId() == QMetaType::QByteArray)
        return R"(@ByteArray(\x)" + QString::fromLatin1(value.toByteArray().toHex(' ')).replace(' ', R"(\x)") + ')';
    QStringList items = value.typeId() == QMetaType::QStringList || !value.isValid() ? value.toStringList()
                                                                                     : QStringList(value.toString());
    std::ranges::transform(items, items.begin(), iniString);
    return items.empty() ? "@Invalid()" : items.join(", ");
}

} // namespace

QString preferencesPath() {
    return QSettings().fileName();
}

QVariant readSetting(const QString& path, const QString& key, const QVariant& otherwise) {
    return QSettings(path, QSettings::IniFormat).value(key, otherwise);
}

/// QSettings only reads here: on a full disk, Qt 6.4 puts a cut-off file in the old one's place and reports success.
void writeSettings(const QString& path, const QVariantMap& changes) {
    const QSettings kept(path, QSettings::IniFormat);
    QVariantMap values;
    for (const QString& key : kept.allKeys())
        values[key] = kept.value(key);
    values.insert(changes);
    std::string text = "[General]\n";
    for (const QString& key : values.keys())
        text += (QString(key).replace('/', '\\') + '=' + iniValue(values[key]) + '\n').toStdString();
    QFileInfo(path).dir().mkpath(".");
    writeAtomically(pathOf(path), std::as_bytes(std::span(text)));
}

} // namespace rangelens::ui
