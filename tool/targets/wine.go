package targets

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Go's runtime takes its random numbers from bcryptprimitives.dll, which Wine 8
// lacks. This is enough of it.
const randomSource = `
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return SystemFunction036(data, (ULONG)size); }
`

// wine prepares a Wine prefix in the user's cache folder, and leaves the user's
// own prefix alone.
func wine(ctx context.Context) (command, env []string, err error) {
	path, err := find("wine64", "wine64", "/usr/lib/wine/wine64", "wine")
	if err != nil {
		return nil, nil, err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, nil, err
	}
	prefix := filepath.Join(cache, "steady", "wine")
	// Without the overrides, a new prefix asks whether to download .NET and a browser.
	env = []string{"WINEPREFIX=" + prefix, "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml="}
	library := filepath.Join(prefix, "drive_c", "windows", "system32", "bcryptprimitives.dll")
	if !exists(library) {
		err = makePrefix(ctx, path, prefix, env)
	}
	if err == nil && !exists(library) {
		err = buildRandomLibrary(ctx, library)
	}
	return []string{path}, env, err
}

func makePrefix(ctx context.Context, wine, prefix string, env []string) error {
	if err := os.MkdirAll(prefix, 0o777); err != nil {
		return err
	}
	boot := exec.CommandContext(ctx, wine, "wineboot", "--init")
	boot.Env = append(os.Environ(), env...)
	if err := boot.Run(); err != nil {
		return fmt.Errorf("wineboot failed in %s: %w", prefix, err)
	}
	return nil
}

func buildRandomLibrary(ctx context.Context, library string) error {
	gcc, err := find("gcc-mingw-w64-x86-64, or Wine 9 or later, as this Wine lacks bcryptprimitives.dll", "x86_64-w64-mingw32-gcc")
	if err != nil {
		return err
	}
	build := exec.CommandContext(ctx, gcc, "-shared", "-o", library, "-x", "c", "-", "-ladvapi32")
	build.Stdin = strings.NewReader(randomSource)
	if out, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("building bcryptprimitives.dll: %w: %s", err, out)
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
