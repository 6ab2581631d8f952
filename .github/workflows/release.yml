name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
defaults:
  run:
    shell: bash
jobs:
  build:
    strategy:
      matrix:
        include:
          # An older Linux, since a program needs the C library that it was built with.
          - { os: ubuntu-latest, container: "rust:1.95-bookworm", platform: linux-x86_64 }
          - { os: macos-latest, platform: macos-arm64 }
          - { os: windows-latest, platform: windows-x86_64, suffix: .exe }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      NAME: anyply-${{ github.ref_name }}-${{ matrix.platform }}
      SUFFIX: ${{ matrix.suffix }}
    steps:
      # The packages' licence files are links.
      - run: git config --global core.symlinks true
      - uses: actions/checkout@v6
      - run: rustup default 1.95
      - run: cargo build --release --locked -p anyply-cli -p anyply-uci -p anyply-discord
      - run: target/release/anyply solve tictactoe && target/release/anyply-uci bench
      - run: |
          mkdir "$NAME" archives
          cp target/release/{anyply,anyply-uci,anyply-discord}"$SUFFIX" README.md LICENSE-* "$NAME"
          cargo run --locked -p anyply-notices -- anyply-cli anyply-uci anyply-discord > "$NAME/LICENSES.txt"
          cp -r docs "$NAME"
          if [ -n "$SUFFIX" ]; then
            7z a "archives/$NAME.zip" "$NAME"
          else
            tar czf "archives/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.platform }}
          path: archives
  draft:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" anyply-* --draft --verify-tag --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
