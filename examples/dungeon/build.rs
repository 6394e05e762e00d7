fn main() {
    minipixels_build::build();
}
