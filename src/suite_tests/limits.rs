//! How far the checks of `limits` go, and that no limit is forgotten.

use super::SUITE;
use crate::case::Tier;
use crate::plan::calls::{Call, Rule};
use crate::plan::{DeviceInfo, Facts, Footprint, Format, ImageSupport, KernelFacts, Limit, Plan};
use std::collections::BTreeMap;

/// A GPU that shares the host's memory, with another number for each limit.
fn device() -> DeviceInfo {
    let further = [
        (Limit::Dimensions, 3),
        (Limit::ConstantArguments, 9),
        (Limit::ReadImages, 129),
        (Limit::WriteImages, 65),
        (Limit::ReadWriteImages, 66),
        (Limit::Samplers, 17),
    ];
    DeviceInfo {
        max_work_group: 1024,
        max_work_items: vec![1024, 512, 64],
        local_bytes: 48 << 10,
        global_bytes: 16 << 30,
        max_allocation: 5 << 30,
        base_alignment: 512,
        address_bits: 64,
        max_argument_bytes: 4352,
        max_constant_bytes: 64 << 10,
        max_image_size: [32768, 16384],
        image_formats: Format::all().map(|format| format.to_string()).collect(),
        images: ImageSupport {
            max_3d_size: [4096, 2048, 1024],
            max_array_layers: 3000,
            max_buffer_width: 1 << 27,
            ..ImageSupport::default()
        },
        extensions: vec!["cl_khr_3d_image_writes".into()],
        c_versions: vec![[1, 2], [3, 0]],
        further_limits: further.map(|(limit, value)| (limit.to_string(), value)).into(),
        shares_host_memory: true,
        ..DeviceInfo::roomy()
    }
}

/// Of the checks that the device can run, by their ids.
fn plans(tier: Tier, device: &DeviceInfo) -> BTreeMap<String, Plan> {
    let mut facts = Facts::default();
    facts.learn("through_local_argument", KernelFacts { max_work_group: 1024, preferred_multiple: 1, local_bytes: 0 });
    let mut plans = BTreeMap::new();
    for point in SUITE.cases_in(tier).filter(|case| case.id.op == "limits").flat_map(|case| case.points()) {
        for check in point.checks() {
            plans.extend(check.plan(device, &facts).map(|plan| (check.id().to_string(), plan)));
        }
    }
    plans
}

/// The limits that some plan tries and none reaches, with the furthest that one goes.
fn short_of(device: &DeviceInfo, plans: &BTreeMap<String, Plan>) -> Vec<(Limit, u64)> {
    let furthest = |limit: Limit| plans.values().filter_map(|plan| plan.footprint.reached.get(limit.name())).max();
    let tried = Limit::ALL.iter().filter_map(|&limit| Some((limit, *furthest(limit)?)));
    tried.filter(|&(limit, reached)| reached != device.limit(limit)).collect()
}

#[test]
fn the_quick_tier_reaches_every_limit_that_fits_its_memory() {
    let plans = plans(Tier::Quick, &device());
    for (id, plan) in &plans {
        assert!(plan.footprint.host_bytes <= Footprint::MODEST_BYTES, "{id} takes {}", plan.footprint.host_bytes);
        assert!(plan.calls.iter().any(|call| matches!(call, Call::Expect(Rule::Equal(_)))), "{id} compares nothing");
    }
    let largest = (64 << 20) + (16 << 10);
    let wanted = [
        (Limit::AddressBits, 33),
        (Limit::Allocation, largest),
        (Limit::GlobalMemory, largest / 4097 * 4097),
        (Limit::ImageBufferWidth, largest / 4),
    ];
    assert_eq!(short_of(&device(), &plans), wanted);
}

#[test]
fn the_full_tier_reaches_the_largest_objects() {
    let wanted = [(Limit::AddressBits, 33), (Limit::GlobalMemory, (8 << 30) / 65537 * 65537)];
    assert_eq!(short_of(&device(), &plans(Tier::Full, &device())), wanted);
}

#[test]
fn the_least_device_of_the_embedded_profile_is_asked_for_no_more_than_it_has() {
    let least = DeviceInfo {
        embedded: true,
        max_work_group: 1,
        max_work_items: vec![1; 3],
        local_bytes: 1 << 10,
        global_bytes: 4 << 20,
        max_allocation: 1 << 20,
        address_bits: 32,
        max_argument_bytes: 256,
        max_constant_bytes: 1 << 10,
        max_image_size: [2048; 2],
        ..device()
    };
    let plans = plans(Tier::Quick, &least);
    for (id, plan) in &plans {
        assert!(plan.footprint.object_bytes <= least.global_bytes, "{id}");
        for call in &plan.calls {
            assert!(!matches!(call, Call::CreateBuffer { bytes, .. } if *bytes > 1 << 20), "{id}");
        }
    }
    let missing = Vec::from_iter(self::plans(Tier::Quick, &device()).into_keys().filter(|id| !plans.contains_key(id)));
    let wanted = [
        "limits/images/block=kernel_write/image=2d_array/plain/default",
        "limits/launches/block=ids_past_32_bits/plain/default",
    ];
    assert_eq!(missing, wanted);
}
