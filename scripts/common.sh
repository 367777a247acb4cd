# What the other scripts share. Standard output belongs to the program that they start, so all of this writes to stderr.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# RANGELENS_PRESET=ci, sanitizers or threads builds with that preset, in a folder of its own.
build=$root/build${RANGELENS_PRESET:+-$RANGELENS_PRESET}

# Installs those of the project's packages, and of the arguments, that are missing.
install_packages() {
    local wanted installed package missing=() as_root=()
    mapfile -t wanted < <(grep '^[a-z]' "$root/scripts/packages.txt")
    wanted+=("$@")
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian, so nothing is installed. The build needs the equivalents of: ${wanted[*]}"
        return
    fi
    installed=$(dpkg-query -W -f ' ${Package}=${db:Status-Status} ' "${wanted[@]}" 2>/dev/null || true)
    for package in "${wanted[@]}"; do
        [[ $installed == *" $package=installed "* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    echo "Installing these Debian packages with apt-get: ${missing[*]}"
    if ((EUID != 0)); then
        command -v sudo >/dev/null || { echo "That needs root, and there is no sudo. Install them as root."; exit 2; }
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
} >&2 </dev/null

# Builds a target, and says nothing if it is up to date. A build folder that is already configured stays as it is.
# A failure exits with 2, since rangelens gives 1 another meaning.
build_target() {
    if [[ ! -f $build/build.ninja && ! -f $build/Makefile ]]; then
        echo "Building RangeLens in $build. The first time takes a few minutes."
        cmake -S "$root" --preset "${RANGELENS_PRESET:-unity}" --log-level=WARNING >/dev/null || exit 2
    fi
    cmake --build "$build" --target "$1" --parallel "$(nproc)" |
        sed -u -e '/Re-checking globbed directories/d' -e '/^ninja: no work to do/d' || exit 2
} >&2 </dev/null

# Makes sure that the folder $1 holds an environment with the conda-forge packages that follow.
install_environment() {
    local folder=$1
    shift
    [[ -f $folder/rangelens-packages && $(<"$folder/rangelens-packages") == "$*" ]] && return
    command -v micromamba >/dev/null || { echo "Install micromamba first, to get these from conda-forge: $*"; exit 2; }
    echo "Installing these conda-forge packages into $folder: $*"
    micromamba "$([[ -d $folder/conda-meta ]] && echo install || echo create)" -q -y -p "$folder" -c conda-forge "$@"
    echo "$*" >"$folder/rangelens-packages"
} >&2 </dev/null

# Sets $python to one with the versions of torchvision, Pillow, NumPy and cv2 whose results RangeLens reproduces.
use_real_libraries() {
    local folder=${XDG_CACHE_HOME:-$HOME/.cache}/rangelens-reference
    python=$folder/bin/python
    [[ -x $python ]] || install_environment "$folder" python=3.12 'pytorch=2.13.0=cpu*' 'torchvision=0.28.0=cpu*' \
        pillow=12.3.0 numpy=2.5 py-opencv=5.0.0 safetensors scikit-image tifffile pip setuptools
    # torch's results depend on the instruction set, and so do NumPy's powers.
    export ATEN_CPU_CAPABILITY=avx2 NPY_DISABLE_CPU_FEATURES="X86_V4 AVX512_ICL AVX512_SPR"
}
