#include "ui/widgets/dialogs.h"

#include <QFileDialog>

namespace rangelens::ui {

void askToOpen(QWidget* window, const QString& title, Wanted wanted, const QString& folder, const QStringList& filters,
               const std::function<void(const QStringList&)>& open) {
    auto* dialog = new QFileDialog(window, title, folder);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setOption(QFileDialog::HideNameFilterDetails);
    if (wanted == Wanted::Folder) {
        dialog->setFileMode(QFileDialog::Directory);
    } else {
        dialog->setFileMode(wanted == Wanted::Files ? QFileDialog::ExistingFiles : QFileDialog::ExistingFile);
        dialog->setNameFilters(filters);
    }
    QObject::connect(dialog, &QFileDialog::filesSelected, window, open);
    dialog->open();
}

void askToSave(QWidget* window, const QString& title, const QString& suggestion,
               const std::function<void(const QString&)>& save) {
    const QString suffix = QFileInfo(suggestion).suffix();
    auto* dialog = new QFileDialog(window, title, {}, "*." + suffix);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(suffix);
    dialog->selectFile(suggestion);
    QObject::connect(dialog, &QFileDialog::fileSelected, window, save);
    dialog->open();
}

} // namespace rangelens::ui
