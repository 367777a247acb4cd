#include "ui/shell/file_bar.h"

#include "ui/model/sources.h"
#include "ui/model/workspace.h"
#include "ui/shell/open_files.h"
#include "ui/widgets/commands.h"
#include "ui/widgets/controls.h"

#include <QFileInfo>
#include <QMenu>

namespace rangelens::ui {

FileBar::FileBar(const Workspace* workspace, OpenFiles* files)
    : workspace_(workspace),
      files_(files),
      name_(new ElidedLabel("muted", Qt::ElideMiddle)),
      behind_(makeLabel(tr("changed on disk"), "warning")),
      picker_(makeButton({}, tr("Choose among the open files"), {}, "outlined")),
      previous_(makeButton("‹", tr("Previous in the folder (Alt+Left)"), {}, "arrow")),
      next_(makeButton("›", tr("Next in the folder (Alt+Right)"), {}, "arrow")) {
    name_->setObjectName("fileName");
    name_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    name_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    behind_->setObjectName("behindDisk");
    behind_->setToolTip(tr("The file cannot be read as it is now. Everything here shows it as it was."));
    behind_->setIndent(6);
    behind_->hide();
    picker_->setAccessibleName(tr("Open files"));
    picker_->setMenu(makeLiveMenu(picker_, [this](QMenu* menu) { listFiles(menu); }));
    previous_->setAccessibleName(tr("Previous in the folder"));
    next_->setAccessibleName(tr("Next in the folder"));
    QBoxLayout* row = makeRow(this);
    row->addWidget(name_, 1);
    row->addWidget(behind_);
    row->addSpacing(6);
    for (QToolButton* button : {previous_, next_, picker_}) {
        row->addWidget(button);
        button->hide();
    }
    connect(previous_, &QToolButton::clicked, files_, [files] { files->moveInFolder(-1); });
    connect(next_, &QToolButton::clicked, files_, [files] { files->moveInFolder(1); });
    connect(files_, &OpenFiles::changed, this, &FileBar::showFile);
}

void FileBar::showFile() {
    const auto count = files_->entries().size();
    const int place = files_->current() + 1;
    picker_->setText(place > 0 ? tr("%1 of %2 ▾").arg(place).arg(count) : tr("%1 open ▾").arg(count));
    picker_->setVisible(std::cmp_greater(count, place > 0 ? 1 : 0));
    behind_->setVisible(files_->isBehindDisk());
    const auto& file = workspace_->inputs().file;
    if (!file)
        return;
    const QString path = QString::fromStdString(file->name());
    const QString name = QFileInfo(path).fileName();
    name_->setLine(name);
    name_->setToolTip(plainToolTip(path));
    window()->setWindowTitle(name);
    previous_->setVisible(!file->path().empty());
    next_->setVisible(!file->path().empty());
}

void FileBar::listFiles(QMenu* menu) {
    const int current = files_->current();
    for (int i = 0; i < std::ssize(files_->entries()); ++i) {
        const QString path = QString::fromStdString(files_->entries()[i].inputs.file->name());
        QAction* action = menu->addAction(menuTextOfPath(path), this, [this, i] { files_->show(i); });
        action->setCheckable(true);
        action->setChecked(i == current);
    }
    menu->addSeparator();
    menu->addAction(tr("Close this file"), files_, &OpenFiles::closeCurrent)->setEnabled(current >= 0);
}

} // namespace rangelens::ui
