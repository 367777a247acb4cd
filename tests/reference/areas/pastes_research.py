"""Datasets and transforms in the style of research repositories, pasted unedited."""

from pasting import paste

PAIRED = """
class Flip:
    def __init__(self, prob):
        self.prob = prob

    def __call__(self, image, target):
        if random.random() < self.prob:
            image, target = F.hflip(image), F.hflip(target)
        return image, target

class Crop:
    def __init__(self, size):
        self.size = size

    def __call__(self, image, target):
        params = T.RandomCrop.get_params(image, (self.size, self.size))
        return F.crop(image, *params), F.crop(target, *params)

class ToTensor:
    def __call__(self, image, target):
        return F.pil_to_tensor(image), torch.as_tensor(np.array(target), dtype=torch.int64)

class Compose:
    def __init__(self, transforms):
        self.transforms = transforms

    def __call__(self, image, target):
        for t in self.transforms:
            image, target = t(image, target)
        return image, target

presets = Compose([Flip(0.9), Crop(20), ToTensor()])
"""

BASIC = """
class BasicDataset(Dataset):
    def __init__(self, images_dir: str, mask_dir: str, scale: float = 0.5):
        self.images_dir, self.mask_dir = Path(images_dir), Path(mask_dir)
        assert 0 < scale <= 1, 'Scale must be between 0 and 1'
        self.scale = scale
        self.ids = [os.path.splitext(f)[0] for f in os.listdir(images_dir) if not f.startswith('.')]
        if not self.ids:
            raise RuntimeError(f'Nothing in {images_dir}')
        self.mask_values = [0, 1, 2, 7]

    @staticmethod
    def preprocess(values, pil_img, scale, is_mask):
        w, h = pil_img.size
        new_w, new_h = int(scale * w), int(scale * h)
        img = np.asarray(pil_img.resize((new_w, new_h), resample=Image.NEAREST if is_mask else Image.BICUBIC))
        if is_mask:
            mask = np.zeros((new_h, new_w), dtype=np.int64)
            for i, v in enumerate(values):
                mask[img == v] = i
            return mask
        img = img[np.newaxis, ...] if img.ndim == 2 else img.transpose((2, 0, 1))
        if (img > 1).any():
            img = img / 255.0
        return img

    def __getitem__(self, idx):
        name = self.ids[idx]
        mask_file = list(self.mask_dir.glob(name + '.*'))
        img_file = list(self.images_dir.glob(name + '.*'))
        mask = load_image(mask_file[0])
        img = load_image(img_file[0])
        img = self.preprocess(self.mask_values, img, self.scale, is_mask=False)
        mask = self.preprocess(self.mask_values, mask, self.scale, is_mask=True)
        return {'name': name, 'image': torch.as_tensor(img.copy()).float().contiguous(),
                'mask': torch.as_tensor(mask.copy()).long().contiguous()}

def load_image(filename):
    return Image.open(filename)
"""


def datasets():
    yield paste(PAIRED, "presets(Image.open(path), Image.open(mask_path))", with_mask=True, seed=1)
    yield paste(BASIC, "BasicDataset(root + '/images', root + '/masks')[0]['mask']", with_mask=True)
    yield paste(
        BASIC,
        "BasicDataset(root + '/images', root + '/masks', 0.3)[0]['image']",
        with_mask=True,
        settings=(("scale", "0.3"),),
        result="BasicDataset(a, b, scale)[0]['image']",
    )
    yield paste(
        """
class Base(Dataset):
    ignore_label = 255

    def __init__(self, root, crop=16):
        super(Base, self).__init__()
        self.root, self.crop = root, crop

    def encode(self, label):
        out = label.copy()
        for k, v in {0: self.ignore_label, 7: 0, 1: 1, 2: self.ignore_label}.items():
            out[label == k] = v
        return out

class Streets(Base):
    def __init__(self, root, **kwargs):
        super().__init__(root, **kwargs)
        self.files = [{"img": os.path.join(root, "images", n), "label": os.path.join(root, "masks", n)}
                      for n in os.listdir(root + "/images")]

    def __getitem__(self, index):
        item = self.files[index]
        image = cv2.imread(item["img"], cv2.IMREAD_COLOR)
        label = self.encode(cv2.imread(item["label"], cv2.IMREAD_GRAYSCALE))
        f = 0.7 + random.randint(0, 14) / 10.0
        image = cv2.resize(image, None, fx=f, fy=f, interpolation=cv2.INTER_LINEAR)
        label = cv2.resize(label, None, fx=f, fy=f, interpolation=cv2.INTER_NEAREST)
        h, w = label.shape
        y, x = random.randint(0, h - self.crop), random.randint(0, w - self.crop)
        flip = np.random.choice(2) * 2 - 1
        image = np.asarray(image[y:y + self.crop, x:x + self.crop], np.float32)[:, ::flip]
        label = np.asarray(label[y:y + self.crop, x:x + self.crop], np.float32)[:, ::flip]
        return image.copy(), label.copy(), np.array(label.shape), item["img"]
""",
        "Streets(root)[0][1]",
        with_mask=True,
        seed=5,
    )
    yield paste(
        """
    def __getitem__(self, idx):
        if torch.is_tensor(idx):
            idx = idx.tolist()
        img_path = os.path.join(self.img_dir, self.img_labels[idx][0])
        image = read_image(img_path)
        label = self.img_labels[idx][1]
        if self.transform:
            image = self.transform(image)
        if self.target_transform:
            label = self.target_transform(label)
        return image, label
""",
        "__getitem__(Fields(img_dir=root, img_labels=[('images/a.png', 3)], target_transform=None, "
        "transform=ConvertImageDtype(torch.half)), 0)[0]",
        settings=(("self.transform", "ConvertImageDtype(torch.half)"),),
    )
    yield paste(
        """
class Pairs(torch.utils.data.Dataset):
    def __init__(self, root, transforms=None):
        self.root, self.transforms = root, transforms

    def __getitem__(self, i):
        p = os.path.join(self.root, "masks", "a.png")
        a = tv_tensors.Image(decode_image(self.root + "/images/a.png"))
        b = tv_tensors.Mask(decode_image(p))
        if self.transforms is not None:
            a, b = self.transforms(a, b)
        return a, b

augment = v2.Compose([
    v2.RandomCrop(18), v2.RandomVerticalFlip(p=1),
    v2.ToDtype({tv_tensors.Image: torch.float32, tv_tensors.Mask: torch.int64, "others": None}, scale=True),
])
if __name__ == "__main__":
    data = Pairs(root, transforms=augment)
    batches = DataLoader(data, batch_size=2)
""",
        "data[0]",
        with_mask=True,
        seed=8,
    )
    yield paste(
        """
        image = Image.open(self.images[index]).convert('RGB')
        target = Image.open(self.targets[index])
        if self.split == 'train':
            angle = random.uniform(-10, 10)
            image = image.rotate(angle, Image.BILINEAR)
            target = target.rotate(angle, Image.NEAREST, fillcolor=255)
        elif self.split == 'val':
            pass
        else:
            raise ValueError('unknown split {}'.format(self.split))
        target = torch.LongTensor(np.array(target).astype('int32'))
        target[target == 255] = -1
        return TF.to_tensor(image), target
""",
        before="self = Fields(images=[path], targets=[mask_path], split='train')",
        with_mask=True,
        settings=(("self.split", "train"),),
        seed=2,
    )


def transforms():
    yield paste(
        """
def build_transform(is_train, args):
    t = []
    if args.input_size > 16:
        size = int(math.floor(args.input_size / args.crop_pct))
        t.append(transforms.Resize(size, interpolation=3))
        t.append(transforms.CenterCrop(args.input_size))
    t.extend([transforms.ToTensor(), transforms.Normalize(MEAN, STD)])
    return transforms.Compose(t)
""",
        "MEAN = STD = [0.5]\nbuild_transform(False, Fields(input_size=20, crop_pct=0.875))",
        settings=(("args.input_size", "20"), ("args.crop_pct", "0.875"), ("MEAN", "[0.5]"), ("STD", "MEAN")),
    )
    yield paste(
        """
try:
    from torchvision.transforms import InterpolationMode
    BICUBIC = InterpolationMode.BICUBIC
except ImportError:
    BICUBIC = Image.BICUBIC

def _to_rgb(image):
    return image.convert("RGB")

def _transform(n_px):
    return Compose([Resize(n_px, interpolation=BICUBIC), CenterCrop(n_px), _to_rgb, ToTensor(),
                    Normalize((0.48145466, 0.4578275, 0.40821073), (0.26862954, 0.26130258, 0.27577711))])
""",
        "_transform(14)",
        settings=(("n_px", "14"),),
    )
    yield paste(
        """
class Rescale(nn.Module):
    \"\"\"Shorter side to `output_size`.

    >>> Rescale(3)
    \"\"\"
    def __init__(self, output_size):
        super().__init__()
        assert isinstance(output_size, (int, tuple))
        self.output_size = output_size

    def forward(self, img):
        h, w = img.shape[-2:]
        if isinstance(self.output_size, numbers.Number):
            k = self.output_size / min(h, w)
            size = round(h * k), round(w * k)
        else:
            size = self.output_size
        return torch.nn.functional.interpolate(img[None], size, mode="nearest").squeeze(0)

import numbers
pipeline = {phase: Compose([ToTensor(), Rescale(n)]) for phase, n in (("train", 21), ("val", (5, 9)))}
""",
        "pipeline['train']",
        result="pipeline['train']",
    )
    yield paste(
        """
cfg = {'size': [12, 18], 'norm': {'mean': [0.5] * 3, 'std': [0.25] * 3}}
color = transforms.ColorJitter(0.8 * 0.5, 0.8 * 0.5, 0.8 * 0.5, 0.2 * 0.5)
views = transforms.Compose([transforms.RandomResizedCrop(size=cfg['size']),
                            transforms.RandomApply([color], p=0.8),
                            transforms.RandomGrayscale(p=0.2),
                            transforms.ToTensor(),
                            transforms.Normalize(**cfg.get('norm'))])
""",
        "views",
        seed=4,
    )
    yield paste(
        """
def uint2tensor(img, rgb_range=255):
    def _one(a):
        tensor = torch.from_numpy(np.ascontiguousarray(a.transpose((2, 0, 1)))).float()
        tensor.mul_(rgb_range / 255)
        return tensor
    return [_one(a) for a in img]

def augment(*images, hflip=True, rot=True):
    hflip = hflip and random.random() < 0.5
    rot90 = rot and random.random() < 0.5
    return [(a[:, ::-1, :] if hflip else a).transpose(*((1, 0, 2) if rot90 else (0, 1, 2))) for a in images]

hr = np.array(Image.open(path))
lr, hr = uint2tensor(augment(hr[::2, ::2], hr), rgb_range=1)
""",
        "hr",
        seed=4,
    )


def cases():
    yield from datasets()
    yield from transforms()
