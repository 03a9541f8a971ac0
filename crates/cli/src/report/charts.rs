//! The report's SVG charts. They are embedded unescaped, so they must contain no text from the definition.

use anyhow::Result;
use maud::{Markup, PreEscaped};
use minislots::games::reel_slots::odds::RtpPercentiles;
use plotters::coord::Shift;
use plotters::coord::ranged1d::ValueFormatter;
use plotters::prelude::*;

use crate::format::{format_count, format_percent};
use crate::tables::WinRange;

const CHART_SIZE: (u32, u32) = (520, 300);
const TEXT_COLOR: RGBColor = RGBColor(0x5b, 0x55, 0x50);
const GRID_COLOR: RGBColor = RGBColor(0xec, 0xe7, 0xdf);
const RED: RGBColor = RGBColor(0xa8, 0x0f, 0x26);
const GOLD: RGBColor = RGBColor(0xe0, 0xa1, 0x1b);
const SERIES_COLORS: [RGBColor; 4] = [RED, GOLD, RGBColor(0x1f, 0x8a, 0x70), RGBColor(0x14, 0x52, 0x9c)];

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Chart<'a, 'b, X, Y> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<X, Y>>;

fn render_svg(draw: impl FnOnce(&mut ChartBuilder<SVGBackend>) -> Result<()>) -> Result<Markup> {
    let mut text = String::new();
    {
        let area: Area = SVGBackend::with_string(&mut text, CHART_SIZE).into_drawing_area();
        draw(ChartBuilder::on(&area).margin(10).margin_right(32).x_label_area_size(44).y_label_area_size(88))?;
        area.present()?;
    }
    Ok(PreEscaped(text))
}

fn draw_axes<X, Y>(
    chart: &mut Chart<X, Y>,
    (title, tick_count): (&str, usize),
    format_x: &dyn Fn(&X::ValueType) -> String,
    format_y: &dyn Fn(&f64) -> String,
) -> Result<()>
where
    X: Ranged + ValueFormatter<X::ValueType>,
    Y: Ranged<ValueType = f64> + ValueFormatter<f64>,
{
    let mut mesh = chart.configure_mesh();
    mesh.disable_x_mesh().max_light_lines(0).bold_line_style(GRID_COLOR).axis_style(GRID_COLOR).y_labels(8);
    mesh.label_style(("sans-serif", 14, &TEXT_COLOR)).x_desc(title).x_labels(tick_count);
    Ok(mesh.x_label_formatter(format_x).y_label_formatter(format_y).draw()?)
}

/// Renders one bar per element of `ranges`, from `baseline` to the matching element of `heights`.
fn render_bar_chart(
    ranges: &[WinRange],
    heights: &[f64],
    baseline: f64,
    color: RGBColor,
    format_y: &dyn Fn(&f64) -> String,
) -> Result<Markup> {
    let top = heights.iter().copied().fold(baseline + 0.01, f64::max);
    render_svg(|builder| {
        let mut chart =
            builder.build_cartesian_2d(-0.5..ranges.len() as f64 - 0.5, baseline..top + (top - baseline) * 0.04)?;
        let get_label =
            |index: &f64| ranges.get(*index as usize).filter(|_| index.fract() == 0.0).map(|range| range.label.clone());
        draw_axes(
            &mut chart,
            ("win, in total bets", ranges.len().min(13) + 1),
            &|index| get_label(index).unwrap_or_default(),
            format_y,
        )?;
        let build_bar = |(index, height): (usize, &f64)| {
            Rectangle::new([(index as f64 - 0.38, baseline), (index as f64 + 0.38, *height)], color.filled())
        };
        chart.draw_series(heights.iter().enumerate().map(build_bar))?;
        Ok(())
    })
}

pub fn render_probability_chart(ranges: &[WinRange]) -> Result<Markup> {
    let log_chances: Vec<_> = ranges.iter().map(|range| range.chance.log10()).collect();
    let baseline = (log_chances.iter().copied().fold(-4.0, f64::min) - 0.2).floor();
    let format_label = |power: &f64| match -power {
        exponent if exponent.fract() != 0.0 => String::new(),
        exponent if exponent < 6.0 => format!("1 in {}", format_count(10f64.powf(exponent))),
        exponent if exponent < 9.0 => format!("1 in {} M", format_count(10f64.powf(exponent - 6.0))),
        exponent => format!("1 in 1e{exponent}"),
    };
    render_bar_chart(ranges, &log_chances, baseline, RED, &format_label)
}

pub fn render_rtp_chart(ranges: &[WinRange]) -> Result<Markup> {
    let shares: Vec<_> = ranges.iter().map(|range| range.rtp).collect();
    render_bar_chart(ranges, &shares, 0.0, GOLD, &|share| {
        format_percent(*share, usize::from((share * 100.0).fract().abs() > 1e-6 && *share < 0.05))
    })
}

pub fn render_rtp_band_chart(bands: &[RtpPercentiles]) -> Result<Markup> {
    let spins = bands[0].spin_count as f64..bands[bands.len() - 1].spin_count as f64;
    let (low, high) = bands
        .iter()
        .fold((0.9, 1.1), |(low, high), band| (band.percentiles[0].min(low), band.percentiles[4].max(high)));
    let build_curve =
        |percentile: usize| bands.iter().map(move |band| (band.spin_count as f64, band.percentiles[percentile]));
    render_svg(|builder| {
        let mut chart = builder.build_cartesian_2d(spins.clone().log_scale(), low * 0.95..high * 1.02)?;
        draw_axes(&mut chart, ("spins", 5), &|spins| format_count(*spins), &|rtp| format_percent(*rtp, 0))?;
        let build_band = |(low, high)| {
            Polygon::new(build_curve(low).chain(build_curve(high).rev()).collect::<Vec<_>>(), RED.mix(0.16))
        };
        chart.draw_series([(0, 4), (1, 3)].map(build_band))?;
        chart.draw_series(DashedLineSeries::new([(spins.start, 1.0), (spins.end, 1.0)], 4, 4, TEXT_COLOR.into()))?;
        chart.draw_series(LineSeries::new(build_curve(2), RED.stroke_width(2)))?;
        Ok(())
    })
}

pub fn render_survival_chart(bankrolls: &[u64], lifetimes: &[Vec<u64>], max_spins: u64) -> Result<Markup> {
    render_svg(|builder| {
        let mut chart = builder.build_cartesian_2d((10.0..max_spins as f64).log_scale(), 0.0..1.02)?;
        draw_axes(&mut chart, ("spins", 5), &|spins| format_count(*spins), &|share| format_percent(*share, 0))?;
        for ((bankroll, lifetimes), color) in bankrolls.iter().zip(lifetimes).zip(SERIES_COLORS) {
            let compute_point = |step: u32| {
                let spins = 10.0 * (max_spins as f64 / 10.0).powf(f64::from(step) / 60.0);
                let ruined_count = lifetimes.partition_point(|lifetime| (*lifetime as f64) < spins.round());
                (spins, 1.0 - ruined_count as f64 / lifetimes.len() as f64)
            };
            let line = chart.draw_series(LineSeries::new((0..=60).map(compute_point), color.stroke_width(2)))?;
            line.label(format!("{bankroll} bets"));
            line.legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], color.stroke_width(2)));
        }
        let mut legend = chart.configure_series_labels();
        Ok(legend.position(SeriesLabelPosition::LowerLeft).label_font(("sans-serif", 14, &TEXT_COLOR)).draw()?)
    })
}
