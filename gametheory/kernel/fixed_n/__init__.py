"""What a claim means for one n, and the checking of case trees and counterexamples there."""
