# Writes beyond.json. From the project's root: Rscript tests/references/beyond.R
suppressMessages(library(rms))

pima <- read.csv("app/data/examples/pima.csv")
pima$y <- as.integer(pima$type == "Yes")
pima$log_odds <- qlogis(pima$risk)
asah <- read.csv("app/data/examples/asah.csv")
exact <- glm.control(epsilon = 1e-14)
wald <- function(model, term) unname(c(coef(model)[term], confint.default(model)[term, ]))

smooth <- function(rows, shares) {
  knots <- unname(quantile(rows$log_odds, shares, type = 1))
  model <- lrm(y ~ rcs(log_odds, knots), rows, eps = 1e-10)
  predicted <- seq(min(rows$risk), max(rows$risk), length.out = 11)
  at <- predict(model, data.frame(log_odds = qlogis(predicted)), se.fit = TRUE)
  band <- function(side) unname(plogis(at$linear.predictors + side * qnorm(0.975) * at$se.fit))
  list(rows = nrow(rows), knots = knots, predicted = predicted, observed = band(0), low = band(-1), high = band(1))
}

set.seed(1)
combined <- lrm(outcome == "Poor" ~ s100b + ndka + age, asah, x = TRUE, y = TRUE)
improvement <- improveProb(pima$simple, pima$risk, pima$y)
at_20 <- improveProb(as.numeric(pima$simple >= 0.2), as.numeric(pima$risk >= 0.2), pima$y)

jsonlite::write_json(list(
  intercept = wald(glm(y ~ offset(log_odds), binomial, pima, control = exact), 1),
  slope = wald(glm(y ~ log_odds, binomial, pima, control = exact), 2),
  smooth = list(
    smooth(pima, c(0.05, 0.275, 0.5, 0.725, 0.95)),
    smooth(pima[1:251, ], c(0.05, 0.35, 0.65, 0.95)),
    smooth(pima[1:101, ], c(0.1, 0.5, 0.9))
  ),
  optimism = validate(combined, B = 5000)["Dxy", "optimism"] / 2,
  idi = improvement$idi + c(0, -1, 1) * qnorm(0.975) * improvement$se.idi,
  nri = c(at_20$nri.ev, at_20$nri.ne)
), "tests/references/beyond.json", digits = NA, auto_unbox = TRUE, pretty = TRUE)
