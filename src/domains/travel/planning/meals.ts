// The one part of a trip where choices interact: between them, the stops must serve every cuisine.
import type { Restaurant } from "../database/database.js";

export interface Dining {
  /** Each under its own name. */
  restaurants: readonly Restaurant[];
  /** How many meals must be eaten at this stop, and how many can be. */
  least: number;
  most: number;
}

interface Menu {
  /** For one person. */
  cost: number;
  /** A bit for each wanted cuisine that is served. */
  served: number;
  /** For each stop so far. */
  choices: Restaurant[][];
}

/**
 * The cheapest restaurants, without repeats, that fill each stop's meals and serve every cuisine.
 * Of the menus with as many meals and the same cuisines, only the cheapest can lead to the best.
 */
export function cheapestMeals(
  stops: readonly Dining[],
  cuisines: readonly string[],
): Restaurant[][] | undefined {
  const wanted = [...new Set(cuisines)];
  const bitsOf = (restaurant: Restaurant): number =>
    wanted.reduce(
      (bits, cuisine, bit) => (restaurant.cuisines.includes(cuisine) ? bits | (1 << bit) : bits),
      0,
    );

  let menus: Menu[] = [{ cost: 0, served: 0, choices: [] }];
  for (const { restaurants, least, most } of stops) {
    const byMeals = Array.from({ length: most + 1 }, () => new Map<number, Menu>());
    for (const menu of menus) keepCheaper(byMeals[0], { ...menu, choices: [...menu.choices, []] });
    for (const restaurant of restaurants) {
      const bits = bitsOf(restaurant);
      // Counting down, no menu that gained this restaurant is offered it again.
      for (let meals = most; meals > 0; meals--) {
        for (const menu of byMeals[meals - 1]?.values() ?? []) {
          keepCheaper(byMeals[meals], withMeal(menu, restaurant, bits));
        }
      }
    }
    menus = byMeals.slice(least).flatMap((byCuisines) => [...byCuisines.values()]);
  }
  const complete = menus.filter(({ served }) => served === (1 << wanted.length) - 1);
  return complete.sort((first, second) => first.cost - second.cost)[0]?.choices;
}

function withMeal({ cost, served, choices }: Menu, restaurant: Restaurant, bits: number): Menu {
  return {
    cost: cost + restaurant.averageCost,
    served: served | bits,
    choices: choices.with(-1, [...(choices.at(-1) ?? []), restaurant]),
  };
}

function keepCheaper(byCuisines: Map<number, Menu> | undefined, menu: Menu): void {
  if (menu.cost < (byCuisines?.get(menu.served)?.cost ?? Infinity)) {
    byCuisines?.set(menu.served, menu);
  }
}
