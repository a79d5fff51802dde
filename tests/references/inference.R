# Writes inference.json. From the project's root: Rscript tests/references/inference.R
suppressMessages({
  library(pROC)
  library(cutpointr, exclude = c("auc", "roc"))
})
options(pROCProgress = list(name = "none"))
set.seed(1)

asah <- read.csv("app/data/examples/asah.csv")
asah$y <- as.integer(asah$outcome == "Poor")
pima <- read.csv("app/data/examples/pima.csv")
pima$y <- as.integer(pima$type == "Yes")
curve <- function(rows, marker) roc(rows$y, rows[[marker]], levels = 0:1, direction = "<")
limits <- function(interval) as.numeric(interval)[c(1, 3)]

resampled <- function(example, marker) {
  rows <- get(example)
  fitted <- curve(rows, marker)
  band <- ci.se(fitted, specificities = (0:20) / 20, boot.n = 10000)
  # The smallest of equal optima is the most sensitive.
  runs <- suppressMessages(cutpointr(
    rows[[marker]], rows$y, pos_class = 1, direction = ">=", metric = youden,
    break_ties = min, boot_runs = 5000, boot_stratify = TRUE
  ))$boot[[1]]
  list(
    example = example, marker = marker,
    auc = limits(ci.auc(fitted, method = "bootstrap", boot.n = 10000)),
    sensitivity = coords(fitted, (0:20) / 20, input = "specificity", ret = "sensitivity")$sensitivity,
    band_low = unname(band[, 1]), band_high = unname(band[, 3]),
    in_bag = c(mean(runs$sensitivity_b), mean(runs$specificity_b)),
    out_of_bag = c(mean(runs$sensitivity_oob), mean(runs$specificity_oob)),
    cutoff_median = median(runs$optimal_cutpoint),
    cutoffs = sort(unique(runs$optimal_cutpoint)),
    cutoff_shares = as.numeric(table(runs$optimal_cutpoint)) / nrow(runs)
  )
}

partial <- function(marker, axis, start, end) {
  area <- function(...) auc(curve(asah, marker), partial.auc = c(start, end), partial.auc.focus = axis, ...)
  list(
    marker = marker, axis = axis, start = start, end = end, area = as.numeric(area()),
    standardized = as.numeric(area(partial.auc.correct = TRUE)),
    interval = limits(ci.auc(area(), method = "bootstrap", boot.n = 10000))
  )
}

paired <- combn(c("s100b", "ndka", "wfns", "age"), 2, simplify = FALSE, FUN = function(pair) {
  roc.test(curve(asah, pair[1]), curve(asah, pair[2]), method = "delong", paired = TRUE)
})
p_values <- sapply(paired, `[[`, "p.value")
by_gender <- lapply(split(asah, asah$gender), curve, "s100b")

designs <- expand.grid(auc = c(0.55, 0.73, 0.95), power = c(0.8, 0.95), alpha = c(0.01, 0.05), ratio = c(0.25, 1, 1.7))
sizes <- with(designs, mapply(function(auc, power, alpha, ratio) {
  found <- power.roc.test(auc = auc, power = power, sig.level = alpha, kappa = ratio)
  ceiling(c(found$ncases, found$ncontrols))
}, auc, power, alpha, ratio))

jsonlite::write_json(list(
  bootstrap = list(resampled("asah", "s100b"), resampled("asah", "wfns"), resampled("pima", "bmi")),
  partial = list(
    partial("s100b", "specificity", 0.9, 1), partial("s100b", "sensitivity", 0.8, 1),
    partial("wfns", "specificity", 0.6, 0.85), partial("wfns", "sensitivity", 0.5, 0.93)
  ),
  paired = list(
    z = unname(sapply(paired, `[[`, "statistic")), p = p_values, p_holm = p.adjust(p_values, "holm"),
    low = sapply(paired, function(test) test$conf.int[1]), high = sapply(paired, function(test) test$conf.int[2])
  ),
  unpaired_z = unname(roc.test(by_gender$Female, by_gender$Male, method = "delong", paired = FALSE)$statistic),
  sample_size = unname(cbind(as.matrix(designs), t(sizes)))
), "tests/references/inference.json", digits = NA, auto_unbox = TRUE, pretty = TRUE)
