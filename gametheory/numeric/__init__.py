"""The three number systems, the checking of users' numbers, and exact linear algebra."""
