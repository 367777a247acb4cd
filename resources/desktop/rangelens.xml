<?xml version="1.0" encoding="UTF-8"?>
<!-- The zip-based types have no magic, so that other zip files stay what they are. .pth is left to Python. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-numpy-array">
    <comment>NumPy array</comment>
    <magic><match type="string" offset="0" value="\x93NUMPY"/></magic>
    <glob pattern="*.npy"/>
  </mime-type>
  <mime-type type="application/x-numpy-archive">
    <comment>NumPy archive</comment>
    <sub-class-of type="application/zip"/>
    <glob pattern="*.npz"/>
  </mime-type>
  <mime-type type="application/x-safetensors">
    <comment>Safetensors file</comment>
    <glob pattern="*.safetensors"/>
  </mime-type>
  <mime-type type="application/x-pytorch">
    <comment>PyTorch file</comment>
    <sub-class-of type="application/zip"/>
    <glob pattern="*.pt" weight="40"/>
  </mime-type>
  <mime-type type="image/x-pfm">
    <comment>Portable FloatMap image</comment>
    <magic><match type="string" offset="0" value="Pf\n"/></magic>
    <glob pattern="*.pfm" weight="40"/>
  </mime-type>
</mime-info>
