<?xml version="1.0" encoding="UTF-8"?>
<!-- AppStream requires a domain and a home page. The project has neither, so both use the reserved .invalid. -->
<component type="desktop-application">
  <id>invalid.rangelens.RangeLens</id>
  <name>RangeLens</name>
  <summary>See what image preprocessing does to your values</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <url type="homepage">https://rangelens.invalid/</url>
  <description>
    <p>
      Open an image, choose transforms or paste your own Python, and see every step with per-channel histograms and
      dtype and range badges. RangeLens gives exactly the numbers that Python would, and needs no Python.
    </p>
    <ul>
      <li>Names the line that damages an image or a mask, and offers a fix that it has run</li>
      <li>Says whether ToTensor then ToPILImage is lossless</li>
      <li>Audits whole datasets</li>
    </ul>
  </description>
  <launchable type="desktop-id">rangelens.desktop</launchable>
  <provides>
    <binary>rangelens</binary>
    <mediatype>application/x-numpy-array</mediatype>
    <mediatype>application/x-numpy-archive</mediatype>
    <mediatype>application/x-safetensors</mediatype>
    <mediatype>application/x-pytorch</mediatype>
    <mediatype>image/x-pfm</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
