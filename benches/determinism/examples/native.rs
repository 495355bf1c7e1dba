//! Prints the hash.

fn main() {
    println!("{:016x}", spark_determinism::hash());
}
