"""Code in the style of tutorials and forum answers, pasted unedited."""

from dataclasses import replace

from pasting import paste

MEAN_STD = "mean=[0.485, 0.456, 0.406], std=[0.229, 0.224, 0.225]"


def scripts():
    yield paste(
        f"""
from PIL import Image
from torchvision import transforms
input_image = Image.open(filename)
preprocess = transforms.Compose([
    transforms.Resize(24),
    transforms.CenterCrop(20),
    transforms.ToTensor(),
    transforms.Normalize({MEAN_STD}),
])
input_batch = preprocess(input_image).unsqueeze(0)  # a batch of one
if torch.cuda.is_available():
    input_batch = input_batch.to('cuda')
with torch.no_grad():
    output = model(input_batch)
print(output[0].shape)
""",
        before="filename = path; model = lambda x: x",
        then="input_batch",
    )
    yield paste(
        """
device = torch.device("cuda:0" if torch.cuda.is_available() else "cpu")
imsize = 64 if torch.cuda.is_available() else 16
loader = transforms.Compose([transforms.Resize(imsize), transforms.ToTensor()])

def image_loader(image_name):
    image = Image.open(image_name)
    image = loader(image).unsqueeze(0)
    return image.to(device, torch.float)

style = image_loader(root + "/images/a.png")
assert style.size(0) == 1, "one at a time"
""",
        then="style",
    )
    yield paste(
        """
tfm = T.Compose([T.RandomCrop(24, padding=4), T.RandomHorizontalFlip(), T.ToTensor(),
                 T.Normalize((0.5,) * 3, (0.5,) * 3)])
trainset = torchvision.datasets.ImageFolder(root=root, transform=tfm)
trainloader = torch.utils.data.DataLoader(trainset, batch_size=4, shuffle=False)
classes = ('plane', 'car')
""",
        then="tfm",
        seed=3,
    )
    yield paste(
        """
train = torchvision.datasets.ImageFolder(
    root, transform=transforms.Compose([transforms.Grayscale(), transforms.ToTensor()]))
""",
        then="train.transform",
    )
    yield paste(
        """
class UnNormalize(object):
    def __init__(self, mean, std):
        self.mean, self.std = mean, std

    def __call__(self, tensor):
        for t, m, s in zip(tensor, self.mean, self.std):
            t.mul_(s).add_(m)
        return tensor

stats = dict(mean=(0.485, 0.456, 0.406), std=(0.229, 0.224, 0.225))
Compose([ToTensor(), Normalize(**stats), UnNormalize(*stats.values()), ToPILImage()])
"""
    )
    yield paste(
        """
img = cv2.imread(os.path.join(root, 'images', 'a.png'))
if img is None:
    raise FileNotFoundError(f"no image in {root!r}")
img = img[:, :, ::-1].transpose(2, 0, 1)  # BGR to RGB, to 3xHxW
img = np.ascontiguousarray(img, dtype=np.float32)
img /= 255.0
for c, (m, s) in enumerate([(0.485, 0.229), (0.456, 0.224), (0.406, 0.225)]):
    img[c] = (img[c] - m) / s
img = torch.from_numpy(img)
if img.ndimension() == 3:
    img = img.unsqueeze(0)
""",
        then="img",
    )
    yield paste(
        """
for name in sorted(os.listdir(root + "/images")):
    if not name.lower().endswith((".png", ".jpg")):
        continue
    with open(os.path.join(root, "images", name), "rb") as f:
        picture = Image.open(f).convert("L")
    pixels = np.asarray(picture, dtype="float32") / 127.5 - 1.
    print(f"{name}: {pixels.min():.2f}..{pixels.max():.2f}")
""",
        then="pixels",
    )
    yield paste(
        """
class SquarePad:
    def __call__(self, image):
        longest = max(image.size)
        left, top = [(longest - s) // 2 for s in image.size]
        right, bottom = [longest - (s + p) for s, p in zip(image.size, [left, top])]
        return F.pad(image, (left, top, right, bottom), 0, 'constant')

transform = transforms.Compose([SquarePad(), transforms.Resize(16), transforms.PILToTensor()])
""",
        then="transform",
    )
    yield paste(
        """
def get_transform(train=True):
    steps = []
    if train:
        steps.append(v2.RandomHorizontalFlip(0.9))
    steps += [v2.ToImage(), v2.ToDtype(torch.float, scale=True)]
    steps.append(v2.ToPureTensor())
    return v2.Compose(steps)
""",
        then="get_transform()",
    )
    yield paste(
        """
def preprocess(img, size=(20, 12)):
    try:
        img = img.convert("RGB")
        channels = img.shape[2]
    except AttributeError:
        channels = len(img.getbands())
    x = np.array(img.resize(size, resample=Image.Resampling.LANCZOS)).astype(float)
    x -= np.array([103.939, 116.779, 123.68][:channels])
    return np.expand_dims(x, axis=0)
""",
        then="preprocess",
    )


def helpers():
    yield paste(
        """
from functools import partial
from types import SimpleNamespace
opt = SimpleNamespace(size=12)
normalize = transforms.Normalize(mean=[x / 255.0 for x in [125.3, 123.0, 113.9]], std=[0.25])
train_ds = Photos(root, T.Compose([partial(TF.resize, size=opt.size), TF.to_tensor, normalize]))
""",
        before="Photos = lambda root, transform: transform",
        then="train_ds",
    )
    yield paste(
        """
class CFG:
    img_size = 12

class Module(pl.LightningDataModule):
    def __init__(self, batch_size=32):
        super().__init__()
        self.transform = transforms.Compose([transforms.CenterCrop(CFG.img_size), transforms.ToTensor()])

    def train_dataloader(self):
        return DataLoader(self.data, batch_size=self.batch_size)
""",
        before="pl = Fields(LightningDataModule=object)",
        then="Module().transform",
    )


def fragments():
    steps = "Compose([Resize((8, 8)), ToTensor()])"
    for code in (
        "    transforms.Resize((8, 8)),\n    transforms.ToTensor(),\n",
        "transform=transforms.Compose([transforms.Resize((8, 8)), transforms.ToTensor()]),",
        "'val': transforms.Compose([\n        transforms.Resize((8, 8)),\n        transforms.ToTensor()\n    ]),",
        "\ufeff# größe 图\r\nt = T.Compose([\r\n\tT.Resize((8, 8)),\r\n\tT.ToTensor()])\r\n",
        "```python\nfrom torchvision.transforms import *\nCompose([Resize((8, 8)), ToTensor()])\n```",
        "%matplotlib inline\n!pip install torch\nIn [3]: t = Compose([Resize((8, 8)),\n   ...:     ToTensor()])",
        ">>> x = Resize((8, 8))(Image.open('a.png'))\n>>> x.size\n(8, 8)\n>>> ToTensor()(x)\ntensor([[[0.1, ...",
        "size = 8\n        if size > 4:\n            t = [Resize((size,) * 2)]\n        t.append(ToTensor())",
        "if True:\n            t = [Resize((8, 8)), ToTensor()]\n        else:\n            t = None",
        "x = Image.open(path)\nunused = x.frobnicate() + undefined\nTF.to_tensor(TF.resize(x, [8, 8]))",
    ):
        yield replace(paste(steps), code=code)


def cases():
    yield from scripts()
    yield from helpers()
    yield from fragments()
